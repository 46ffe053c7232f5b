package html

import (
	"bytes"
	"embed"
	"html/template"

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
		"comma":  humanize.Comma,
		"plural": model.Plural[int],
		"css":    asset[template.CSS],
		"js":     asset[template.JS],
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

// listing is the start of a list that may be too long for a page.
type listing struct {
	Lines []string
	More  int64
}

const mostListed = 200
