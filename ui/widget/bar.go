package widget

import (
	"strings"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/muesli/termenv"

	"pairlab/ui/theme"
)

// gauge draws without colours, which are the theme's to give.
var gauge = progress.New(progress.WithFillCharacters('━', '┄'), progress.WithoutPercentage(),
	progress.WithColorProfile(termenv.Ascii))

// Bar is a gauge of the given width, which is full only when part is whole.
func Bar(part, whole int64, width int) Text {
	bar := gauge
	bar.Width = width
	if part >= whole {
		return S(theme.Good, bar.ViewAs(1))
	}
	allButOneCell := 1 - 1/float64(max(width, 1))
	drawn := bar.ViewAs(min(float64(part)/float64(whole), allButOneCell))
	filled := strings.TrimRight(drawn, string(bar.Empty))
	return S(theme.Accent, filled).Add(theme.Faint, drawn[len(filled):])
}
