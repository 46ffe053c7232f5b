package pict

import "pairlab/model"

// Places says where each factor and rule of a translated model stands in the file that it came from.
type Places struct{ Factors, Rules []model.Span }

// ParseTranslation reads a text that a program made from another file. The lines and
// columns in its model are those of that file, so that messages lead the user there.
func ParseTranslation(text string, from Places) *Source {
	s := Parse(text, Options{})
	s.translated = true
	place := func(span *model.Span, at model.Span) { span.Line, span.Column = at.Line, at.Column }
	for f := range min(len(s.Model.Factors), len(from.Factors)) {
		factor := &s.Model.Factors[f]
		place(&factor.Span, from.Factors[f])
		for v := range factor.Values {
			place(&factor.Values[v].Span, from.Factors[f])
		}
	}
	for r := range min(len(s.Model.Rules), len(from.Rules)) {
		place(&s.Model.Rules[r].Span, from.Rules[r])
	}
	return s
}
