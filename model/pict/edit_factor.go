package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
	"pairlab/model/expr"
)

var errNotAFactor = errors.New("write a factor as Name: value, value")

func errBadName(name string) error {
	return fmt.Errorf("%q cannot be a factor's name; leave out : and @, and do not start with #, { or [", name)
}

// AddFactors inserts typed or pasted lines, such as "Browser: Chrome, Firefox",
// before a factor, or after the last if at is their number. Comments may stand among them.
func (s *Source) AddFactors(at model.FactorID, lines string) (*Source, error) {
	typed, err := s.readTyped(lines)
	if err != nil {
		return nil, err
	}
	var padding []splice
	column := s.valueColumn(at)
	for _, line := range typed.factors {
		padding = append(padding, typed.aligned(line, line.head.in(typed.Text), column)...)
	}
	return s.noNew(s.apply(s.insertLines(s.placeOfFactor(at), spliced(typed.Text, padding))), outsideRules)
}

// readTyped reads text that must hold factors and nothing else.
func (s *Source) readTyped(lines string) (*Source, error) {
	typed := Parse(trim(s.ownLineEnds(lines)), s.options)
	if len(typed.groups)+len(typed.trees) > 0 || trim(lines) == "" {
		return nil, errNotAFactor
	}
	for _, d := range typed.Diagnostics {
		if d.Severity == model.Error {
			return nil, errors.New(d.Message())
		}
	}
	return typed, nil
}

// placeOfFactor is where a line goes that is to become the given factor.
func (s *Source) placeOfFactor(at model.FactorID) int {
	switch {
	case at > 0:
		return s.lineAfter(s.Model.Factors[at-1].Span)
	case len(s.factors) > 0:
		return stretchOf(s.Model.Factors[0].Span).wholeLines(s.Text).start
	case len(s.groups) > 0:
		return stretchOf(s.Model.Groups[0].Span).wholeLines(s.Text).start
	case len(s.trees) > 0:
		return stretchOf(s.Model.Rules[0].Span).wholeLines(s.Text).start
	}
	return len(s.Text)
}

// valueColumn is how far from their names' start the factors near one line up their values; 0 if they do not.
func (s *Source) valueColumn(near model.FactorID) int {
	const reach = 3
	columns, padded := map[int]int{}, 0
	for _, line := range s.factors[max(int(near)-reach, 0):min(int(near)+reach, len(s.factors))] {
		column := ansi.StringWidth(s.Text[line.head.start:line.items[0].start])
		if columns[column]++; line.items[0].start-line.head.end > len(": ") {
			padded = column
		}
	}
	if columns[padded] < 2 {
		return 0
	}
	return padded
}

// aligned gives a line a new head and, if a column is given, pads it so that its values start there.
func (s *Source) aligned(line factorLine, head string, column int) []splice {
	splices := []splice{{line.head, head}}
	before, after := stretch{line.head.end, line.colon}, stretch{line.colon + 1, line.items[0].start}
	if column == 0 || strings.Trim(before.in(s.Text)+after.in(s.Text), " ") != "" {
		return splices
	}
	gap, other := after, before
	if before.end-before.start > after.end-after.start {
		gap, other = before, after
	}
	width := column - ansi.StringWidth(head) - len(":") - (other.end - other.start)
	return append(splices, splice{gap, strings.Repeat(" ", max(width, 1))})
}

// newHead replaces all before a factor's colon, and keeps its values in line with its neighbours'.
func (s *Source) newHead(f model.FactorID, head string) []splice {
	line, column := s.factors[f], s.valueColumn(f)
	if column != ansi.StringWidth(s.Text[line.head.start:line.items[0].start]) {
		column = 0
	}
	return s.aligned(line, head, column)
}

// ReplaceFactor retypes a factor's whole line. A new name follows into all that uses the old one.
func (s *Source) ReplaceFactor(f model.FactorID, line string) (*Source, error) {
	typed, err := s.readTyped(line)
	if err != nil {
		return nil, err
	}
	if err := singleLine(typed.Text); err != nil {
		return nil, err
	}
	splices := append(s.references(f, typed.Model.Factors[0]), splice{stretchOf(s.Model.Factors[f].Span), typed.Text})
	return s.noNew(s.apply(splices...), outsideRules)
}

// RenameFactor changes a factor's name, there and in rules, sub-models and reused lists.
func (s *Source) RenameFactor(f model.FactorID, name string) (*Source, error) {
	if name = trim(name); name == "" {
		return nil, errors.New("a factor needs a name")
	}
	if other, taken := s.scope.Factor(name); taken && other != f {
		return nil, fmt.Errorf("there is already a factor named %s; choose another name", s.Model.Factors[other].Name)
	}
	line, renamed := s.factors[f], model.Factor{Name: name, Result: strings.HasPrefix(name, resultMark)}
	head := s.options.encodeFactor(renamed) + s.Text[line.name.end:line.head.end]
	next := s.apply(append(s.references(f, renamed), s.newHead(f, head)...)...)
	if len(next.factors) != len(s.factors) || next.Model.Factors[f].Name != name {
		return nil, errBadName(name)
	}
	if !slices.EqualFunc(s.Model.Factors, next.Model.Factors, sameValues) {
		return nil, fmt.Errorf("the value <%s> would then stand for this factor's values; choose another name", name)
	}
	return s.noWorse(next)
}

// references respells each mention of a factor outside its own line.
func (s *Source) references(f model.FactorID, renamed model.Factor) []splice {
	name, written := renamed.Name, s.options.encodeFactor(renamed)
	if name == s.Model.Factors[f].Name {
		return nil
	}
	splices := s.reuses(f, "<"+written+">")
	for _, m := range slices.Concat(s.groups...) {
		if m.factor == f {
			splices = append(splices, splice{m.stretch, written})
		}
	}
	for _, rule := range s.RulesOfFactor(f) {
		s.eachName(rule, func(named model.FactorID, at stretch) {
			switch {
			case named != f:
			case strings.HasPrefix(at.in(s.Text), "["):
				splices = append(splices, splice{at, expr.Bracket(name)})
			default:
				splices = append(splices, splice{at, name})
			}
		})
	}
	return splices
}

// reuses replaces each <Name> that stands for a factor's values.
func (s *Source) reuses(f model.FactorID, text string) []splice {
	var splices []splice
	for _, line := range s.factors[f:] {
		for _, entry := range line.items {
			if entry.reuses == f {
				splices = append(splices, splice{entry.stretch, text})
			}
		}
	}
	return splices
}

// valueList is all after a factor's colon, as written.
func (s *Source) valueList(f model.FactorID) string {
	items := s.factors[f].items
	return s.Text[items[0].start:items[len(items)-1].end]
}

func sameValues(a, b model.Factor) bool {
	return slices.EqualFunc(a.Values, b.Values, func(a, b model.Value) bool {
		return a.Name == b.Name && a.Negative == b.Negative && max(a.Weight, 1) == max(b.Weight, 1) && slices.Equal(a.Aliases, b.Aliases)
	})
}

// MoveFactor moves a factor's line so that it has the given position.
func (s *Source) MoveFactor(f, to model.FactorID) (*Source, error) {
	if to < 0 || int(to) >= len(s.factors) {
		return nil, errors.New("the factor cannot move further")
	}
	// The lines take one another's places, so comments and line ends stay where they are.
	order := moved(len(s.factors), int(f), int(to))
	var splices []splice
	for place, from := range order {
		if place != from {
			splices = append(splices, splice{stretchOf(s.Model.Factors[place].Span), s.FactorLine(model.FactorID(from))})
		}
	}
	next := s.apply(splices...)
	for place, factor := range next.Model.Factors {
		if !sameValues(factor, s.Model.Factors[order[place]]) {
			return nil, fmt.Errorf("this would change the values of %s, as a reused list must be defined above its use", factor.Name)
		}
	}
	return s.noWorse(next)
}

// moved lists which of n positions comes to each place when one is moved.
func moved(n, from, to int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return slices.Insert(slices.Delete(order, from, from+1), to, from)
}

// SetOrder gives a factor a strength of its own, or with DefaultStrength takes it away.
func (s *Source) SetOrder(f model.FactorID, order model.Strength) (*Source, error) {
	if order != model.DefaultStrength && len(s.groups) > 0 {
		return nil, errors.New("a factor's own strength is ignored in a model with sub-models; put it in a sub-model instead")
	}
	return s.setOrders([]model.FactorID{f}, order)
}

func (s *Source) setOrders(factors []model.FactorID, order model.Strength) (*Source, error) {
	if order < 0 {
		return nil, errors.New("a strength is a number of 1 or more")
	}
	var splices []splice
	for _, f := range factors {
		name := s.factors[f].name.in(s.Text)
		if strings.Contains(name, "@") {
			return nil, fmt.Errorf("%s cannot have its own strength, because its name has an @; rename it first", name)
		}
		splices = append(splices, s.newHead(f, name+orderSuffix(order))...)
	}
	return s.noWorse(s.apply(splices...))
}

func orderSuffix(order model.Strength) string {
	if order == model.DefaultStrength {
		return ""
	}
	return fmt.Sprintf(" @ %d", order)
}

// DeleteFactor removes a factor. It leaves its sub-models, factors that reuse
// its values get a copy of them, and the rules that name it are switched off.
func (s *Source) DeleteFactor(f model.FactorID) (*Source, error) {
	return s.noWorse(s.apply(slices.Concat(
		[]splice{s.deleteLines(stretchOf(s.Model.Factors[f].Span))},
		s.reuses(f, s.valueList(f)),
		s.leaveGroups(f),
		s.switchingOff(s.RulesOfFactor(f)),
	)...))
}
