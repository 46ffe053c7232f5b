package factors

import (
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

// Edit is a change to the model's text. Its IDs are those of Source; within a
// draft, of Source as it was before the draft.
type Edit struct {
	label string
	apply func(*pict.Source) (*pict.Source, error)
	// follow, if set, repeats in the suite's text what the edit did to the model.
	follow follower
}

type follower func(s *suite.Suite, before, after *model.Model) *suite.Suite

// Apply makes an edit as one undo step, which takes the place of an open draft.
// An error says why the edit was refused, and nothing has changed.
func (d *Document) Apply(e Edit) error {
	if err := d.Draft(e); err != nil {
		return err
	}
	d.Commit()
	return nil
}

// Draft shows an edit that is being typed, in place of its previous keystroke.
// After an error, the previous keystroke still shows.
func (d *Document) Draft(e Edit) error {
	base, shown := d.Base(), d.Now()
	source, err := e.apply(base.source)
	switch {
	case err != nil:
		return err
	case source.Text == base.source.Text:
		d.Cancel()
		return nil
	case source.Text == shown.source.Text:
		return nil
	}
	next := e.after(*base, source)
	switch {
	case shown == base:
	case faulty(source) && e.follow == nil:
		next = e.after(*shown, source)
	case !faulty(source) && !next.byHand() && shown.liveTask == noTask:
		next.suite = next.suite.InPlaceOf(shown.suite)
	}
	d.ShowDraft(e.label, next)
	return nil
}

// Prepare returns the slow part of an edit, which is reading the new text, as
// work for another goroutine. The edit that it gives is then made at once.
func (d *Document) Prepare(e Edit) func() Edit {
	base, apply := d.Base().source, e.apply
	return func() Edit {
		source, err := apply(base)
		e.apply = func(s *pict.Source) (*pict.Source, error) {
			if s != base {
				return apply(s)
			}
			return source, err
		}
		return e
	}
}

func (e Edit) after(s state, source *pict.Source) *state {
	if before, after := s.source.Model, source.Model; e.follow != nil {
		s.suite = e.follow(s.suite, before, after)
		_, stays := after.Factor(s.settings.GroupBy)
		if f, grouped := before.Factor(s.settings.GroupBy); grouped && !stays && len(before.Factors) == len(after.Factors) {
			s.settings.GroupBy = after.Factors[f].Name
		}
	}
	s.setSource(source)
	return &s
}

// NewEdit wraps any edit that renames nothing.
func NewEdit(label string, apply func(*pict.Source) (*pict.Source, error)) Edit {
	return Edit{label: label, apply: apply}
}

func (e Edit) followedBy(follow follower) Edit {
	e.follow = follow
	return e
}

func (e Edit) renaming(f model.FactorID) Edit {
	return e.followedBy(func(s *suite.Suite, before, after *model.Model) *suite.Suite { return s.FollowName(before, after, f) })
}

// AddFactors inserts lines such as "Browser: Chrome, Firefox".
func AddFactors(at model.FactorID, lines string) Edit {
	return NewEdit("add a factor", func(s *pict.Source) (*pict.Source, error) { return s.AddFactors(at, lines) })
}

// ReplaceFactor retypes a factor's line. Its new name follows into the rows,
// but its values are matched by name: one typed over another is a new value.
func ReplaceFactor(f model.FactorID, line string) Edit {
	return NewEdit("edit a factor", func(s *pict.Source) (*pict.Source, error) { return s.ReplaceFactor(f, line) }).
		renaming(f)
}

// RenameFactor renames a factor in the rules and the suite too.
func RenameFactor(f model.FactorID, name string) Edit {
	return NewEdit("rename a factor", func(s *pict.Source) (*pict.Source, error) { return s.RenameFactor(f, name) }).
		renaming(f)
}

// MoveFactor reorders the factors.
func MoveFactor(f, to model.FactorID) Edit {
	return NewEdit("move a factor", func(s *pict.Source) (*pict.Source, error) { return s.MoveFactor(f, to) })
}

// SetOrder gives a factor a strength of its own.
func SetOrder(f model.FactorID, t model.Strength) Edit {
	return NewEdit("set a factor's strength", func(s *pict.Source) (*pict.Source, error) { return s.SetOrder(f, t) })
}

// DeleteFactor deletes a factor. Its column goes too, unless some row holds text of the user's.
func DeleteFactor(f model.FactorID) Edit {
	return NewEdit("delete a factor", func(s *pict.Source) (*pict.Source, error) { return s.DeleteFactor(f) }).
		followedBy(func(s *suite.Suite, before, _ *model.Model) *suite.Suite { return s.FollowDeletion(before, f) })
}

// AddValues inserts one value or a list.
func AddValues(f model.FactorID, at model.ValueID, text string) Edit {
	return NewEdit("add a value", func(s *pict.Source) (*pict.Source, error) { return s.AddValues(f, at, text) })
}

// SetValue retypes a value. Its new name follows into the rules and the rows.
func SetValue(f model.FactorID, v model.ValueID, text string) Edit {
	return NewEdit("edit a value", func(s *pict.Source) (*pict.Source, error) { return s.SetValue(f, v, text) }).
		followedBy((*suite.Suite).FollowValues)
}

// MoveValue reorders a factor's values.
func MoveValue(f model.FactorID, v, to model.ValueID) Edit {
	return NewEdit("move a value", func(s *pict.Source) (*pict.Source, error) { return s.MoveValue(f, v, to) })
}

// DeleteValue deletes a value. Rows that are the user's keep its text, and are flagged.
func DeleteValue(f model.FactorID, v model.ValueID) Edit {
	return NewEdit("delete a value", func(s *pict.Source) (*pict.Source, error) { return s.DeleteValue(f, v) })
}

// SetGroup retypes a sub-model, or appends one.
func SetGroup(group int, text string) Edit {
	return NewEdit("edit a sub-model", func(s *pict.Source) (*pict.Source, error) { return s.SetGroup(group, text) })
}

// DeleteGroup deletes a sub-model.
func DeleteGroup(group int) Edit {
	return NewEdit("delete a sub-model", func(s *pict.Source) (*pict.Source, error) { return s.DeleteGroup(group) })
}

// RaiseStrength raises the strength among some factors alone.
func RaiseStrength(factors []model.FactorID, t model.Strength) Edit {
	return NewEdit("raise the strength of some factors", func(s *pict.Source) (*pict.Source, error) {
		return s.RaiseStrength(factors, t)
	})
}

// AddRule appends a rule.
func AddRule(text string) Edit {
	return NewEdit("add a rule", func(s *pict.Source) (*pict.Source, error) { return s.AddRule(text) })
}

// ReplaceRule retypes a rule.
func ReplaceRule(r model.RuleID, text string) Edit {
	return NewEdit("edit a rule", func(s *pict.Source) (*pict.Source, error) { return s.ReplaceRule(r, text) })
}

// DeleteRule deletes a rule.
func DeleteRule(r model.RuleID) Edit {
	return NewEdit("delete a rule", func(s *pict.Source) (*pict.Source, error) { return s.DeleteRule(r) })
}

// SwitchRule switches a rule off or on.
func SwitchRule(r model.RuleID, on bool) Edit {
	return NewEdit("switch a rule", func(s *pict.Source) (*pict.Source, error) { return s.SwitchRule(r, on) })
}

// AppliesOnlyWhen makes a factor conditional, or with no condition plain again.
func AppliesOnlyWhen(f model.FactorID, condition string) Edit {
	return NewEdit("set a factor's condition", func(s *pict.Source) (*pict.Source, error) {
		return s.AppliesOnlyWhen(f, condition)
	})
}

// ApplyFix fixes a fault as its diagnostic proposes.
func ApplyFix(fault model.Diagnostic) Edit {
	return NewEdit("apply a fix", func(s *pict.Source) (*pict.Source, error) { return s.ApplyFix(fault) })
}

// SetNegativesOnce asks for each negative value in one row, or beside every other value. The model's settings
// line keeps the choice.
func SetNegativesOnce(once bool) Edit {
	return NewEdit("change how negative values are tested", func(s *pict.Source) (*pict.Source, error) {
		return s.SetNegativesOnce(once)
	})
}

// SetOutcomes replaces the table of outcomes. The rows follow, and those with results whose outcome changes are to retest.
func SetOutcomes(table pict.Outcomes) Edit {
	return NewEdit("edit the outcomes", func(s *pict.Source) (*pict.Source, error) { return s.SetOutcomes(table) })
}
