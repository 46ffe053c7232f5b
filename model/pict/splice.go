package pict

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pairlab/model"
)

// splice replaces a stretch of the text. Every edit is a list of them.
type splice struct {
	stretch
	text string
}

func insertion(at int, text string) splice { return splice{stretch{at, at}, text} }

// spliced makes the replacements. Stretches may overlap only where they are deleted.
func spliced(text string, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var result strings.Builder
	result.Grow(len(text))
	done := 0
	for _, s := range splices {
		result.WriteString(text[done:max(done, s.start)])
		result.WriteString(s.text)
		done = max(done, s.end)
	}
	result.WriteString(text[done:])
	return result.String()
}

func (s *Source) apply(splices ...splice) *Source { return s.WithText(spliced(s.Text, splices)) }

// ApplyFix carries out the fix that a diagnostic of this text offers.
func (s *Source) ApplyFix(d model.Diagnostic) (*Source, error) {
	if d.Fix == "" || d.Span.End > len(s.Text) {
		return nil, errors.New("this error has no automatic fix")
	}
	return s.apply(splice{stretchOf(d.Span), d.Fix}), nil
}

// lineEnd is the line end that the text uses.
func (s *Source) lineEnd() string {
	if first, _, _ := strings.Cut(s.Text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// ownLineEnds gives typed or pasted text the line ends of the file.
func (s *Source) ownLineEnds(text string) string {
	return strings.NewReplacer("\r\n", s.lineEnd(), "\r", s.lineEnd(), "\n", s.lineEnd()).Replace(text)
}

// insertLines puts lines at the start of a line or the end of the text.
// A file that lacks its last line end goes on lacking it.
func (s *Source) insertLines(at int, lines string) splice {
	if at > 0 && s.Text[at-1] != '\n' {
		return insertion(at, s.lineEnd()+s.ownLineEnds(lines))
	}
	return insertion(at, s.ownLineEnds(lines)+s.lineEnd())
}

// deleteLines removes the lines that a stretch lies on.
func (s *Source) deleteLines(at stretch) splice {
	lines := at.wholeLines(s.Text)
	if !strings.HasSuffix(lines.in(s.Text), "\n") {
		lines.start = len(strings.TrimSuffix(strings.TrimSuffix(s.Text[:lines.start], "\n"), "\r"))
	}
	return splice{lines, ""}
}

func (s *Source) lineAfter(span model.Span) int { return stretchOf(span).wholeLines(s.Text).end }

// removals takes the chosen entries out of a list, with their separators. One must stay.
func removals(entries []stretch, gone func(int) bool) []splice {
	var splices []splice
	keptOne := false
	for i, entry := range entries {
		switch {
		case !gone(i):
			keptOne = true
		case keptOne:
			splices = append(splices, splice{stretch{entries[i-1].end, entry.end}, ""})
		default:
			splices = append(splices, splice{stretch{entry.start, entries[i+1].start}, ""})
		}
	}
	return splices
}

// noWorse refuses an edit that has brought a new error.
func (s *Source) noWorse(next *Source) (*Source, error) {
	return s.noNew(next, func(model.Diagnostic) bool { return true })
}

// noNew refuses an edit that has brought a new error of the kind that matters.
func (s *Source) noNew(next *Source, matters func(model.Diagnostic) bool) (*Source, error) {
	had, surplus := map[string]bool{}, 0
	for _, d := range s.Diagnostics {
		if d.Severity == model.Error && d.Code != CodeNoFactors && matters(d) {
			had[d.Problem] = true
			surplus--
		}
	}
	var fresh string
	for _, d := range next.Diagnostics {
		if d.Severity == model.Error && d.Code != CodeNoFactors && matters(d) {
			if surplus++; fresh == "" || !had[d.Problem] {
				fresh = d.Message()
			}
		}
	}
	if surplus > 0 {
		return nil, errors.New(fresh)
	}
	return next, nil
}

// InRules reports whether a diagnostic of Parse is about a rule, rather than the lines before them.
func InRules(d model.Diagnostic) bool { return slices.Contains(ruleCodes[:], d.Code) }

func outsideRules(d model.Diagnostic) bool { return !InRules(d) }

func singleLine(text string) error {
	if strings.ContainsAny(text, "\r\n") {
		return errors.New("the text must fit on one line")
	}
	return nil
}
