package html

import (
	"bytes"
	"embed"
	"html/template"
	"regexp"

	"github.com/dustin/go-humanize"

	"pairlab/model"
)

//go:embed assets
var assets embed.FS

// page is a report's heading, and the content that its own template draws.
type page[T any] struct {
	Title, Subtitle string
	Figures         []figure
	Body            T
}

// figure is one headline number.
type figure struct {
	// ID lets a script find the figure; it may be empty.
	ID                 string
	Value, Label, Note string
	Tone               tone
}

// tone is whether a figure is good or bad news; its words must say so too.
type tone string

// The tones.
const (
	good tone = "good"
	bad  tone = "bad"
	warn tone = "warn"
)

// toneOf is good where all is well, and bad otherwise.
func toneOf(well bool) tone {
	if well {
		return good
	}
	return bad
}

// render draws the page with the named template, which defines "body" and may
// define "style" and "script".
func (p page[T]) render(name string) ([]byte, error) {
	frame := template.New("frame.html").Funcs(template.FuncMap{
		"comma":     humanize.Comma,
		"plural":    model.Plural[int],
		"citations": citations,
		"css":       asset[template.CSS],
		"js":        asset[template.JS],
	})
	if _, err := frame.ParseFS(assets, "assets/frame.html", "assets/"+name); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := frame.Execute(&out, p)
	return out.Bytes(), err
}

func asset[T template.CSS | template.JS](name string) (T, error) {
	data, err := assets.ReadFile("assets/" + name)
	return T(data), err
}

// listing is a list that may be long. A page shows its First lines, and the Rest when the reader opens them.
type listing[T any] struct {
	Lines []T
	// Unlisted counts the lines beyond mostListed.
	Unlisted int64
}

const firstListed, mostListed = 50, 10_000

// First gives the lines that always show.
func (l listing[T]) First() []T { return l.Lines[:min(len(l.Lines), firstListed)] }

// Rest gives the lines after First.
func (l listing[T]) Rest() []T { return l.Lines[len(l.First()):] }

// citation is a piece of a sentence. Line is the line of the model that it names, or empty.
type citation struct{ Text, Line string }

var (
	citedLines = regexp.MustCompile(`\blines? \d+(?:(?:, | and |, and )\d+)*`)
	digits     = regexp.MustCompile(`\d+`)
)

// citations splits a sentence at each line number, so that a page can link to that line.
func citations(sentence string) (pieces []citation) {
	done := 0
	for _, cited := range citedLines.FindAllStringIndex(sentence, -1) {
		for _, number := range digits.FindAllStringIndex(sentence[cited[0]:cited[1]], -1) {
			from, to := cited[0]+number[0], cited[0]+number[1]
			pieces, done = append(pieces, citation{Text: sentence[done:from]}, citation{sentence[from:to], sentence[from:to]}), to
		}
	}
	return append(pieces, citation{Text: sentence[done:]})
}
