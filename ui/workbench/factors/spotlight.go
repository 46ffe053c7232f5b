package factors

import (
	"iter"
	"slices"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
)

// spotlight is what the cursor of the focused pane lights in the others.
type spotlight struct {
	// Model is the model that the factors, tuples and rules below belong to.
	Model *model.Model
	// Row lights the pairs that only it holds or, once removed, that it held.
	Row *factordoc.Row
	// Tuple is a value, a pair or more, and lights the rows that hold it.
	Tuple model.Tuple
	// Covering leaves out the rows that hold the tuple but do not cover it, such as those with another, negative value.
	Covering bool
	Factors  []model.FactorID
	Rules    []model.RuleID
	// Pairs lists what only the row holds, or what the rule makes impossible.
	Pairs []model.Tuple
	// Heading says what the pairs are; it is empty until they are known.
	Heading string
	// Excluded has the pairs of a rule, both as values and, with Any, as factors.
	Excluded map[[2]model.Choice]bool
	// Failing has the rows that a game's bug makes fail. Unless it is nil, the others show as passed.
	Failing map[factordoc.RowKey]bool
}

// Exclude lights the pairs that a rule makes impossible.
func (s *spotlight) Exclude(pairs []model.Tuple) {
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

// spotOn is the spotlight, or none where it belongs to another version of the model.
func (s *scene) spotOn(m *model.Model) *spotlight {
	if s.spot.Model != m {
		return &spotlight{}
	}
	return &s.spot
}

func (s *scene) lightFactor(spot *spotlight, f model.FactorID) {
	spot.Factors, spot.Rules = []model.FactorID{f}, s.doc.Source().RulesOfFactor(f)
	if int(f) < len(s.doc.Model().Factors) {
		s.suite.SelectFactor(f)
	}
}

func (s *scene) lightHolders(spot *spotlight, of *model.Model, tuple model.Tuple) {
	spot.Model, spot.Tuple, spot.Covering = of, tuple, len(tuple) > 1 && s.shell.Focused() != suspectsTab
	for _, choice := range tuple {
		spot.Factors = append(spot.Factors, choice.Factor)
	}
}

// mostListed is as many of a row's pairs as anyone would read.
const mostListed = 200

func take(tuples iter.Seq[model.Tuple]) []model.Tuple {
	var taken []model.Tuple
	for tuple := range tuples {
		taken = append(taken, slices.Clone(tuple))
		if len(taken) == mostListed {
			break
		}
	}
	return taken
}

// lightsRow reports whether the spotlight's tuple lights a row of the suite.
func (s *scene) lightsRow(index int) bool {
	m, row := s.doc.Model(), &s.doc.Rows()[index]
	spot := s.spotOn(m)
	if len(spot.Tuple) == 0 || !row.Values.Holds(spot.Tuple) {
		return false
	}
	if !spot.Covering {
		return true
	}
	for f, v := range row.Values {
		if v >= 0 && m.Factors[f].Values[v].Negative &&
			!slices.Contains(spot.Tuple, model.Choice{Factor: model.FactorID(f), Value: v}) {
			return false
		}
	}
	return true
}
