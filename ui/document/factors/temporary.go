package factors

import (
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
)

// AddTemporaryRule forbids a tuple until the failure that it causes is fixed.
func AddTemporaryRule(t model.Tuple) Edit {
	return NewEdit("add a temporary rule", func(s *pict.Source) (*pict.Source, error) {
		return s.AddRule(pict.TemporaryMark + " avoids a known failure; delete this rule once that is fixed\n" + s.Forbid(t))
	})
}

// LiftTemporaryRule deletes one of TemporaryRules, with its mark.
func LiftTemporaryRule(r model.RuleID) Edit {
	return NewEdit("lift a temporary rule", func(s *pict.Source) (*pict.Source, error) {
		span := s.Model.Rules[r].Span
		before := s.Text[:strings.LastIndex(s.Text[:span.Start], pict.TemporaryMark)]
		return s.WithText(before + s.Text[span.Start:]).DeleteRule(r)
	})
}

// TemporaryRules lists the rules of Source that are marked as temporary and in force.
func (d *Document) TemporaryRules() []model.RuleID { return d.Source().TemporaryRules() }
