package report

import (
	"bytes"
	"embed"
	"html/template"

	"github.com/dustin/go-humanize"

	"pairlab/model"
)

//go:embed assets
var assets embed.FS

// Page is a report's heading, and the content that its own template draws.
type Page[T any] struct {
	Title, Subtitle string
	Figures         []Figure
	Body            T
}

// Figure is one headline number.
type Figure struct {
	// ID lets a script find the figure; it may be empty.
	ID                 string
	Value, Label, Note string
	Tone               Tone
}

// Tone is whether a figure is good or bad news; its words must say so too.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Bad  Tone = "bad"
)

// ToneOf is Good where all is well, and Bad otherwise.
func ToneOf(well bool) Tone {
	if well {
		return Good
	}
	return Bad
}

// render draws the page with the named template, which defines "body" and may
// define "style" and "script".
func (p Page[T]) render(name string) ([]byte, error) {
	page := template.New("frame.html").Funcs(template.FuncMap{
		"comma":  humanize.Comma,
		"plural": model.Plural[int],
		"css":    asset[template.CSS],
		"js":     asset[template.JS],
	})
	if _, err := page.ParseFS(assets, "assets/frame.html", "assets/"+name); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := page.Execute(&out, p)
	return out.Bytes(), err
}

func asset[T template.CSS | template.JS](name string) (T, error) {
	data, err := assets.ReadFile("assets/" + name)
	return T(data), err
}
