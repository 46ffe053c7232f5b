package factors

import (
	"pairlab/model"
	"pairlab/model/pict"
)

// Edit is a change to the model's text. Its IDs are those of Source; within a
// draft, of Source as it was before the draft.
type Edit struct {
	label  string
	apply  func(*pict.Source) (*pict.Source, error)
	follow []follower
}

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
	base, shown := d.history.Base(), d.now()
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
		next = shown.withSource(source)
	case !faulty(source) && !next.held() && shown.owed == noTask:
		next.suite = next.suite.inPlaceOf(shown.suite)
	}
	d.history.Draft(&next)
	d.draftLabel = e.label
	d.turn++
	return nil
}

// Prepare returns the slow part of an edit, which is reading the new text, as
// work for another goroutine. The edit that it gives is then made at once.
func (d *Document) Prepare(e Edit) func() Edit {
	base, apply := d.history.Base().source, e.apply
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

func (e Edit) after(s state, source *pict.Source) state {
	before := s.source.Model
	for _, follow := range e.follow {
		s.suite = follow(s.suite, before, source.Model)
	}
	_, stays := source.Model.Factor(s.settings.GroupBy)
	if f, grouped := before.Factor(s.settings.GroupBy); grouped && !stays && e.follow != nil && len(before.Factors) == len(source.Model.Factors) {
		s.settings.GroupBy = source.Model.Factors[f].Name
	}
	return s.withSource(source)
}

// Drafting reports whether a draft is open.
func (d *Document) Drafting() bool { return d.history.Drafting() }

// Commit makes the open draft one undo step.
func (d *Document) Commit() { d.history.Commit(d.draftLabel) }

// Cancel drops the open draft, and brings back the rows from before it.
func (d *Document) Cancel() {
	if d.Drafting() {
		d.history.Cancel()
		d.turn++
	}
}

// NewEdit wraps any edit that renames nothing.
func NewEdit(label string, apply func(*pict.Source) (*pict.Source, error)) Edit {
	return Edit{label: label, apply: apply}
}

func (e Edit) followedBy(follow ...follower) Edit {
	e.follow = follow
	return e
}

// SetText replaces the whole text as one undo step. Rows follow by the names of factors and values,
// and a factor that has only changed its name keeps its column.
func (d *Document) SetText(label, text string) error {
	d.Commit()
	return d.Apply(NewEdit(label, func(s *pict.Source) (*pict.Source, error) { return s.WithText(text), nil }).followedBy(retitleInPlace))
}

// ReplaceText is SetText.
func (d *Document) ReplaceText(label, text string) { _ = d.SetText(label, text) }

// AddFactors inserts lines such as "Browser: Chrome, Firefox".
func AddFactors(at model.FactorID, lines string) Edit {
	return NewEdit("add a factor", func(s *pict.Source) (*pict.Source, error) { return s.AddFactors(at, lines) })
}

// ReplaceFactor retypes a factor's line. Its new name follows into the rows,
// but its values are matched by name: one typed over another is a new value.
func ReplaceFactor(f model.FactorID, line string) Edit {
	return NewEdit("edit a factor", func(s *pict.Source) (*pict.Source, error) { return s.ReplaceFactor(f, line) }).followedBy(retitle(f))
}

// RenameFactor renames a factor in the rules and the suite too.
func RenameFactor(f model.FactorID, name string) Edit {
	return NewEdit("rename a factor", func(s *pict.Source) (*pict.Source, error) { return s.RenameFactor(f, name) }).followedBy(retitle(f))
}

// MoveFactor reorders the factors.
func MoveFactor(f, to model.FactorID) Edit {
	return NewEdit("move a factor", func(s *pict.Source) (*pict.Source, error) { return s.MoveFactor(f, to) })
}

// SetOrder gives a factor a strength of its own.
func SetOrder(f model.FactorID, t model.Strength) Edit {
	return NewEdit("set a factor's strength", func(s *pict.Source) (*pict.Source, error) { return s.SetOrder(f, t) })
}

// DeleteFactor deletes a factor and its column.
func DeleteFactor(f model.FactorID) Edit {
	return NewEdit("delete a factor", func(s *pict.Source) (*pict.Source, error) { return s.DeleteFactor(f) }).followedBy(dropColumn(f))
}

// AddValues inserts one value or a list.
func AddValues(f model.FactorID, at model.ValueID, text string) Edit {
	return NewEdit("add a value", func(s *pict.Source) (*pict.Source, error) { return s.AddValues(f, at, text) })
}

// SetValue retypes a value. Its new name follows into the rules and the rows.
func SetValue(f model.FactorID, v model.ValueID, text string) Edit {
	return NewEdit("edit a value", func(s *pict.Source) (*pict.Source, error) { return s.SetValue(f, v, text) }).followedBy(respell)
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
	return NewEdit("raise the strength of some factors", func(s *pict.Source) (*pict.Source, error) { return s.RaiseStrength(factors, t) })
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
	return NewEdit("set a factor's condition", func(s *pict.Source) (*pict.Source, error) { return s.AppliesOnlyWhen(f, condition) })
}

// ApplyFix mends a fault as its diagnostic proposes.
func ApplyFix(fault model.Diagnostic) Edit {
	return NewEdit("apply a fix", func(s *pict.Source) (*pict.Source, error) { return s.ApplyFix(fault) })
}
