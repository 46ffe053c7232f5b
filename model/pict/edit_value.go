package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// AddValues inserts one or more values before another, or after the last if at is their number.
func (s *Source) AddValues(f model.FactorID, at model.ValueID, text string) (*Source, error) {
	if text = trim(text); text == "" {
		return nil, errors.New("type a value, or several with separators between them")
	}
	if err := singleLine(text); err != nil {
		return nil, err
	}
	next := s.apply(s.addingValues(f, at, text)...)
	if err := s.checkValues(next, f); err != nil {
		return nil, err
	}
	return s.noNew(next, outsideRules)
}

func (s *Source) addingValues(f model.FactorID, at model.ValueID, text string) []splice {
	items := s.factors[f].items
	last := items[len(items)-1]
	if len(items) == 1 && last.start == last.end {
		// "Name:" has one empty value, which only holds the place.
		return []splice{{last.stretch, " " + text}}
	}
	for _, entry := range items {
		if entry.first >= at {
			return []splice{insertion(entry.start, text+s.jointOf(f))}
		}
	}
	return append(s.withColon(f), insertion(last.end, s.jointOf(f)+text))
}

// withColon gives a colon to a factor written as "Name,a,b", so that one in a value cannot end its name.
func (s *Source) withColon(f model.FactorID) []splice {
	colon := s.factors[f].colon
	return []splice{{stretch{colon, colon + 1}, ":"}}
}

// jointOf is what stands between a factor's values.
func (s *Source) jointOf(f model.FactorID) string {
	if items := s.factors[f].items; len(items) > 1 && items[0].end+1 == items[1].start {
		return string(s.options.Separator)
	}
	return s.joint()
}

// checkValues refuses an edit that has renamed a factor or made two of its values the same.
func (s *Source) checkValues(next *Source, f model.FactorID) error {
	if len(next.factors) != len(s.factors) || next.Model.Factors[f].Name != s.Model.Factors[f].Name {
		if _, err := s.noWorse(next); err != nil {
			return err
		}
		return errNotAFactor
	}
	before := s.valueCounts(f)
	for key, count := range next.valueCounts(f) {
		if count > max(before[key], 1) {
			return fmt.Errorf("%s already has this value", s.Model.Factors[f].Name)
		}
	}
	return nil
}

func (s *Source) valueCounts(f model.FactorID) map[string]int {
	counts := map[string]int{}
	for _, value := range s.Model.Factors[f].Values {
		counts[s.Model.Key(value.Name)]++
	}
	return counts
}

// SetValue retypes a value, with its mark, aliases and weight. Rules follow a
// new name, and go on allowing the same rows.
func (s *Source) SetValue(f model.FactorID, v model.ValueID, text string) (*Source, error) {
	from := s.factors[f].origins[v]
	switch text = trim(text); {
	case text == "":
		return nil, errors.New("a value needs a name")
	case strings.IndexByte(text, s.options.Separator) >= 0:
		return nil, fmt.Errorf(
			"%q separates values; to use it inside a value, start the model with a line such as # pairlab: /d:;",
			s.options.Separator,
		)
	}
	if err := singleLine(text); err != nil {
		return nil, err
	}
	splices := []splice{{s.item(from).stretch, text}}
	if strings.Contains(text, ":") {
		splices = append(splices, s.withColon(from.factor)...)
	}
	next := s.apply(splices...)
	if err := s.checkValues(next, from.factor); err != nil {
		return nil, err
	}
	if next.item(from).reuses != noFactor {
		return nil, errors.New("to reuse another factor's values, add " + text + " as a new value")
	}
	return s.noWorse(s.follow(valueChange{next: next, splices: splices, changed: from}))
}

// MoveValue moves a value so that it has the given position.
func (s *Source) MoveValue(f model.FactorID, v, to model.ValueID) (*Source, error) {
	line := s.factors[f]
	if to < 0 || int(to) >= len(line.origins) {
		return nil, errors.New("the value cannot move further")
	}
	for _, o := range line.origins[min(v, to) : max(v, to)+1] {
		if o.factor != f {
			return nil, fmt.Errorf("some of these values are reused from %s; reorder them there", s.Model.Factors[o.factor].Name)
		}
	}
	var splices []splice
	for place, from := range moved(len(line.items), int(line.origins[v].item), int(line.origins[to].item)) {
		splices = append(splices, splice{line.items[place].stretch, line.items[from].in(s.Text)})
	}
	return s.noWorse(s.apply(splices...))
}

// DeleteValue removes a value. It leaves the sets that name it, and a rule that cannot do without it is switched off.
func (s *Source) DeleteValue(f model.FactorID, v model.ValueID) (*Source, error) {
	from := s.factors[f].origins[v]
	items := s.factors[from.factor].items
	if len(items) == 1 {
		return nil, errors.New("a factor needs a value; delete the factor instead")
	}
	entries := make([]stretch, len(items))
	for i, entry := range items {
		entries[i] = entry.stretch
	}
	splices := removals(entries, func(i int) bool { return i == int(from.item) })
	next, err := s.noNew(s.apply(splices...), outsideRules)
	if err != nil {
		return nil, err
	}
	return s.noWorse(s.follow(valueChange{next: next, splices: splices, changed: from, deleted: true}))
}

// uses reports whether a factor has the value that an item spells out.
func (s *Source) uses(f model.FactorID, o origin) bool {
	return slices.Contains(s.factors[f].origins, o)
}
