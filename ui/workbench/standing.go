package workbench

import (
	"github.com/dustin/go-humanize"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Standing is how a mode's tests stand to their model.
type Standing string

// Live tests follow each edit, Held ones are the user's, and Stale ones wait for an error to be mended.
const (
	Live  Standing = "live"
	Held  Standing = "held"
	Stale Standing = "stale"
)

// StandingOf is the graver of the two.
func StandingOf(stale, held bool) Standing {
	switch {
	case stale:
		return Stale
	case held:
		return Held
	}
	return Live
}

// Badge is the standing in a header.
func (s Standing) Badge() widget.Text {
	tone := map[Standing]theme.Style{Stale: theme.Bad, Held: theme.Warn, Live: theme.Good}[s]
	return widget.S(tone|theme.Bold, string(s))
}

// WaysOut names the keys that mend or release held tests.
func (s Standing) WaysOut() widget.Text {
	if s != Held {
		return nil
	}
	return widget.Join(", ", widget.KeyHint("f", "fills"), widget.KeyHint("r", "regenerates"))
}

// BoundNote follows a size in a header with the least that it could be, unless that is not known and 0.
func BoundNote(least int, reached bool) widget.Text {
	switch {
	case least == 0:
		return nil
	case reached:
		return widget.Plain(" (minimum " + humanize.Comma(int64(least)) + ")")
	}
	return widget.S(theme.Muted, " (at least "+humanize.Comma(int64(least))+")")
}

// ErrorCount is a header's count of errors.
func ErrorCount(n int) widget.Text {
	return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing+" "+model.Plural(n, "error"))
}

// WarningCount is a header's count of warnings, if there are any.
func WarningCount(n int) widget.Text {
	if n == 0 {
		return nil
	}
	return widget.S(theme.Warn, theme.GlyphWarning+" "+model.Plural(n, "warning"))
}
