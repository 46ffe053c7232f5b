package workbench

import (
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// StartsIn reports whether a diagnostic belongs to a stretch of the model's text.
func StartsIn(d model.Diagnostic, span model.Span) bool {
	return d.Span.Line > 0 && d.Span.Start >= span.Start && d.Span.Start <= span.End
}

// Problem is a diagnostic's mark and message.
func Problem(d model.Diagnostic) widget.Text {
	mark := ProblemMark(d)
	return mark.Add(mark[0].Style&^theme.Bold, " "+d.Message())
}

// ProblemMark is the glyph of a diagnostic's severity.
func ProblemMark(d model.Diagnostic) widget.Text {
	if d.Severity == model.Warning {
		return widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	}
	return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
}
