package workbench

import (
	"github.com/dustin/go-humanize"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Standing is how a mode's tests stand to their model.
type Standing string

// Live tests follow each edit, Held ones were edited by hand, and Stale ones are out of date until an error is fixed.
// Lesson files test these values.
const (
	Live  Standing = "live"
	Held  Standing = "held"
	Stale Standing = "stale"
)

// StandingOf is the more serious of the two.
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
	switch s {
	case Stale:
		return widget.S(theme.Bad|theme.Bold, "out of date")
	case Held:
		return widget.S(theme.Warn|theme.Bold, "edited by hand")
	}
	return widget.S(theme.Good|theme.Bold, "live")
}

// WaysOut names the keys that complete or replace tests edited by hand.
func (s Standing) WaysOut() widget.Text {
	if s != Held {
		return nil
	}
	return widget.Join(", ", widget.KeyHint("f", "fills gaps"), widget.KeyHint("r", "regenerates"))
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
