package theme

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Depth is how much styling a terminal can show.
type Depth int

// The depths.
const (
	// Bare is text with no escape sequence at all.
	Bare Depth = iota
	// Monochrome has bold, inverse and the like, as NO_COLOR asks.
	Monochrome
	Colours16
	Colours256
)

// Look is everything that decides how styles are shown.
type Look struct {
	Depth Depth
	Light bool
	// Contrast trades subtle shades for legibility on a projector.
	Contrast bool
}

// Detect reads the look from the environment, without asking the terminal.
// It is certain of the background only where PAIRLAB_THEME names it.
func Detect() (look Look, certain bool) {
	switch profile := lipgloss.ColorProfile(); {
	case os.Getenv("TERM") == "dumb":
		look.Depth = Bare
	case profile == termenv.Ascii:
		look.Depth = Monochrome
	case profile == termenv.ANSI:
		look.Depth = Colours16
	default:
		look.Depth = Colours256
	}
	if chosen := strings.ToLower(os.Getenv("PAIRLAB_THEME")); chosen == "light" || chosen == "dark" {
		look.Light = chosen == "light"
		return look, true
	}
	colours := os.Getenv("COLORFGBG")
	look.Light = strings.HasSuffix(colours, ";15") || strings.HasSuffix(colours, ";7")
	return look, false
}

// Theme gives each style as Lip Gloss does it under one look.
type Theme struct {
	Look
	renderer  *lipgloss.Renderer
	sequences [styleCount]string
}

// New returns the theme for a look.
func New(look Look) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	if look.Depth == Bare {
		renderer.SetColorProfile(termenv.Ascii)
	}
	return &Theme{Look: look, renderer: renderer}
}

// Sequence switches the terminal from any style to this one. A grid has too many runs to render each through Lip Gloss.
func (t *Theme) Sequence(s Style) string {
	if t.Depth == Bare {
		return ""
	}
	if t.sequences[s] == "" {
		opening, _, _ := strings.Cut(t.Style(s).Render("x"), "x")
		t.sequences[s] = t.Reset() + opening
	}
	return t.sequences[s]
}

// Reset ends any style. Plain does not, since it is bold on a projector.
func (t *Theme) Reset() string {
	if t.Depth == Bare {
		return ""
	}
	return "\x1b[m"
}

// Box is the Lip Gloss style of a box whose border has a tone.
func (t *Theme) Box(tone Style, border lipgloss.Border) lipgloss.Style {
	return t.renderer.NewStyle().Border(border).BorderForeground(t.Style(tone).GetForeground())
}

// Style is the Lip Gloss style for one of ours.
func (t *Theme) Style(s Style) lipgloss.Style {
	tone, ground := s&toneMask, s.Ground()
	style := t.renderer.NewStyle().
		Bold(s&Bold != 0 || t.Contrast && tone != Faint && tone != Muted).
		Strikethrough(s&Strike != 0).
		Underline(s&Underline != 0)
	shaded := t.Depth == Colours256
	if ground == Cursor && (!shaded || t.Contrast) {
		return style.Reverse(true)
	}
	if t.Contrast && tone == Muted {
		tone = Plain
	}
	if t.Depth > Monochrome && tone != Plain {
		style = style.Foreground(t.pick(tones[tone]))
	}
	switch {
	case ground == Inverse:
		return style.Reverse(true)
	case ground != 0 && shaded:
		return style.Background(t.pick(grounds[ground>>groundShift]))
	case ground == Lit || ground == Alarm:
		return style.Bold(true)
	}
	return style
}

// shade is one colour on a dark and a light terminal, and among the basic 16.
type shade struct{ dark, light, basic lipgloss.Color }

func (t *Theme) pick(s shade) lipgloss.Color {
	switch {
	case t.Depth == Colours16:
		return s.basic
	case t.Light:
		return s.light
	}
	return s.dark
}

// Good leans to blue and Bad to orange, so that red-green blindness keeps them apart.
var tones = [...]shade{
	Muted:   {"247", "241", ""},
	Faint:   {"240", "249", "8"},
	Accent:  {"81", "25", "6"},
	Good:    {"79", "29", "2"},
	Bad:     {"210", "160", "1"},
	Warn:    {"221", "130", "3"},
	Keyword: {"183", "91", "5"},
	Name:    {"153", "24", "6"},
	Literal: {"223", "94", "3"},
}

var grounds = [...]shade{
	Cursor >> groundShift:  {dark: "24", light: "153"},
	Resting >> groundShift: {dark: "235", light: "254"},
	Lit >> groundShift:     {dark: "237", light: "230"},
	Alarm >> groundShift:   {dark: "52", light: "224"},
	Heat1 >> groundShift:   {dark: "52", light: "224"},
	Heat2 >> groundShift:   {dark: "88", light: "217"},
	Heat3 >> groundShift:   {dark: "124", light: "210"},
	Field >> groundShift:   {dark: "237", light: "254"},
}
