package pane

import (
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Scene is what all the panes draw from.
type Scene struct {
	Doc  *factordoc.Document
	Spot Spotlight
	// Marked names the factors that the user has marked as risky.
	Marked map[string]bool
	// Played is how many rows a step-through has reached; the rest are dimmed. With 0 none is.
	Played int
}

// Spotlight is what the cursor of the focused pane lights in the others.
type Spotlight struct {
	// Model is the model that the factors, tuples and rules below belong to.
	Model *model.Model
	// Row lights the pairs that only it holds or, once removed, that it held.
	Row *factordoc.Row
	// Tuple is a value, a pair or more, and lights the rows that hold it.
	Tuple   model.Tuple
	Factors []model.FactorID
	Rules   []model.RuleID
	// Pairs lists what only the row holds, or what the rule makes impossible.
	Pairs []model.Tuple
	// Heading says what the pairs are; it is empty until they are known.
	Heading string
	// Excluded has the pairs of a rule, both as values and, with Any, as factors.
	Excluded map[[2]model.Choice]bool
}

// Exclude lights the pairs that a rule makes impossible.
func (s *Spotlight) Exclude(pairs []model.Tuple) {
	s.Pairs, s.Excluded = pairs, map[[2]model.Choice]bool{}
	for _, pair := range pairs {
		if len(pair) == 2 {
			s.Excluded[[2]model.Choice(pair)] = true
			s.Excluded[factorPair(pair[0].Factor, pair[1].Factor)] = true
		}
	}
}

func factorPair(f, g model.FactorID) [2]model.Choice {
	return [2]model.Choice{{Factor: min(f, g), Value: model.Any}, {Factor: max(f, g), Value: model.Any}}
}

// spot is the spotlight, or none where it belongs to another version of the model.
func (s *Scene) spot(m *model.Model) *Spotlight {
	if s.Spot.Model != m {
		return &Spotlight{}
	}
	return &s.Spot
}

// MarkedFactors lists the marked factors of a model, in order.
func (s *Scene) MarkedFactors(m *model.Model) []model.FactorID {
	var marked []model.FactorID
	for f := range m.Factors {
		if len(s.Marked) > 0 && s.Marked[m.Factors[f].Name] {
			marked = append(marked, model.FactorID(f))
		}
	}
	return marked
}

// ProblemAt is the gravest diagnostic that starts inside a stretch of the model's text.
func (s *Scene) ProblemAt(span model.Span) (found model.Diagnostic, ok bool) {
	all := s.Doc.Diagnostics()
	for i := range all {
		if StartsIn(all[i], span) && (!ok || found.Severity == model.Warning && all[i].Severity != model.Warning) {
			found, ok = all[i], true
		}
	}
	return found, ok
}

// StartsIn reports whether a diagnostic belongs to a stretch of the model's text.
func StartsIn(d model.Diagnostic, span model.Span) bool {
	return d.Span.Line > 0 && d.Span.Start >= span.Start && d.Span.Start <= span.End
}

// Problem is a diagnostic's mark and message.
func Problem(d model.Diagnostic) widget.Text {
	mark := problemMark(d)
	return mark.Add(mark[0].Style&^theme.Bold, " "+d.Message())
}

func problemMark(d model.Diagnostic) widget.Text {
	if d.Severity == model.Warning {
		return widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	}
	return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
}

// problemLines is the most that a message takes of a pane.
const problemLines = 5

// flag marks an item that has a problem. An error is spelt out in its place;
// a warning only under the cursor, since a large model may have hundreds.
// While the item is being typed, the prompt has the message.
func (s *Scene) flag(item *widget.Item, span model.Span, c widget.Canvas, selected bool) {
	d, ok := s.ProblemAt(span)
	if !ok {
		return
	}
	item.Note = widget.Join(" ", problemMark(d), item.Note)
	here := selected && c.Focused
	if typing := here && s.Doc.Drafting(); !typing && (here || d.Severity != model.Warning) {
		item.More = append(item.More, widget.WrapTo(Problem(d), c.W-widget.ListMargin, problemLines)...)
	}
}

// gapMark counts the missing tuples that hold a value or, given Any, a factor.
func (s *Scene) gapMark(f model.FactorID, v model.ValueID) widget.Text {
	goal := s.Doc.Coverage(s.Doc.Strength())
	if goal == nil || goal.Model != s.Doc.Source().Model || goal.MissingWith(f, v) == 0 {
		return nil
	}
	return widget.S(theme.Bad, theme.GlyphMissing+count(goal.MissingWith(f, v)))
}

// stateMark is the glyph of a tuple's state.
func stateMark(state engine.State) widget.Text {
	switch state {
	case engine.Covered:
		return widget.S(theme.Good, theme.GlyphCovered)
	case engine.Missing:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case engine.Impossible:
		return widget.S(theme.Muted, theme.GlyphImpossible)
	}
	return widget.S(theme.Faint, "-")
}

// Noun names a tuple of a strength: value, pair, triple, 4-tuple; or of mixed strengths.
func Noun(t model.Strength) string {
	if t == model.DefaultStrength {
		return "tuple"
	}
	return engine.Noun(t)
}

func holdsChoice(t model.Tuple, f model.FactorID, v model.ValueID) bool {
	return slices.Contains(t, model.Choice{Factor: f, Value: v})
}

// RequiredStrength is the width of every tuple that the suite must cover, or
// DefaultStrength where sub-models or orders mix several widths.
func RequiredStrength(doc *factordoc.Document) model.Strength {
	m := doc.Model()
	if len(m.Groups) > 0 || slices.ContainsFunc(m.Factors, func(f model.Factor) bool { return f.Order != model.DefaultStrength }) {
		return model.DefaultStrength
	}
	return doc.Strength()
}

// PairNoun names what Coverage(2) counts: pairs, or at strength 2 whatever mix the model asks for.
func PairNoun(doc *factordoc.Document) string {
	if doc.Strength() == 2 {
		return Noun(RequiredStrength(doc))
	}
	return Noun(2)
}
