package bound

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// star is the tuples of a clique that differ in one value alone: a stem with each of some partners.
type star struct {
	stem     model.Tuple
	partners []model.Choice
	// tuples gives the place in the clique of each partner's tuple.
	tuples []int
}

// cliqueLines lists a clique in blocks, the largest first. A block is some stems, each with the same partners.
func cliqueLines(m *model.Model, clique []model.Tuple) (lines []model.ArgumentLine) {
	stars, listed, left := starsOf(clique), make([]bool, len(clique)), len(clique)
	for left > 0 {
		if len(lines) == mostLines-1 && left > 1 {
			return append(lines, model.ArgumentLine{Text: fmt.Sprintf("%d more like these", left), Rows: left})
		}
		block := largestBlock(stars)
		line := model.ArgumentLine{Text: blockText(m, block), Rows: len(block) * len(block[0].partners)}
		lines, left = append(lines, line), left-line.Rows
		for _, s := range block {
			for _, tuple := range s.tuples {
				listed[tuple] = true
			}
		}
		for _, s := range stars {
			s.drop(listed)
		}
	}
	return lines
}

func starsOf(clique []model.Tuple) (stars []*star) {
	sorted := slices.SortedFunc(slices.Values(clique), compareTuples)
	byStem := map[string]*star{}
	for place, tuple := range sorted {
		for i, partner := range slices.Backward(tuple) {
			stem := slices.Delete(slices.Clone(tuple), i, i+1)
			key := fmt.Sprint(stem)
			if byStem[key] == nil {
				byStem[key] = &star{stem: stem}
				stars = append(stars, byStem[key])
			}
			s := byStem[key]
			s.partners, s.tuples = append(s.partners, partner), append(s.tuples, place)
		}
	}
	return stars
}

func (s *star) drop(listed []bool) {
	left := 0
	for i, tuple := range s.tuples {
		if !listed[tuple] {
			s.partners[left], s.tuples[left] = s.partners[i], tuple
			left++
		}
	}
	s.partners, s.tuples = s.partners[:left], s.tuples[:left]
}

// largestBlock finds the stars with the same partners that hold the most tuples between them.
// No tuple is in two of them, since each stem would then hold one of its own partners.
func largestBlock(stars []*star) (largest []*star) {
	blocks, most := map[string][]*star{}, 0
	for _, s := range stars {
		key := fmt.Sprint(s.partners)
		blocks[key] = append(blocks[key], s)
		if tuples := len(blocks[key]) * len(s.partners); tuples > most {
			largest, most = blocks[key], tuples
		}
	}
	return largest
}

func blockText(m *model.Model, block []*star) string {
	var stems, partners []model.Tuple
	for _, s := range block {
		stems = append(stems, s.stem)
	}
	for _, c := range block[0].partners {
		partners = append(partners, model.Tuple{c})
	}
	switch {
	case len(stems[0]) == 0:
		return eachOf(m, partners)
	case len(stems) == 1 && len(partners) == 1:
		return m.Brief(slices.SortedFunc(slices.Values(slices.Concat(stems[0], partners[0])), byFactor))
	case len(partners) == 1, len(stems) > 1 && compareTuples(partners[0], stems[0]) < 0:
		stems, partners = partners, stems
	}
	return eachOf(m, stems) + " with " + eachOf(m, partners)
}

// eachOf names some tuples. Single values are grouped by factor, so that each factor is named once.
func eachOf(m *model.Model, tuples []model.Tuple) string {
	if len(tuples) == 1 {
		return m.Brief(tuples[0])
	}
	if len(tuples[0]) > 1 {
		return "each of " + list(tuples, m.Brief)
	}
	var groups [][]model.Tuple
	for i, tuple := range slices.SortedFunc(slices.Values(tuples), compareTuples) {
		if i == 0 || tuple[0].Factor != groups[len(groups)-1][0][0].Factor {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], tuple)
	}
	words, named := make([]string, 0, mostNamed+1), 0
	for _, group := range groups[:min(len(groups), mostNamed)] {
		words, named = append(words, valuesText(m, group)), named+len(group)
	}
	if named < len(tuples) {
		words = append(words, fmt.Sprint(len(tuples)-named, " more"))
	}
	return "each of " + model.Series(words, "and", len(words))
}

// valuesText names some values of one factor.
func valuesText(m *model.Model, values []model.Tuple) string {
	f := values[0][0].Factor
	if len(values) == 1 && strings.Contains(m.Brief(values[0]), "=") {
		return m.Brief(values[0])
	}
	if len(values) == len(m.Factors[f].Values) {
		return fmt.Sprintf("the %d values of %s", len(values), m.Factors[f].Name)
	}
	var labels []string
	for _, value := range values[:min(len(values), mostNamed)] {
		labels = append(labels, m.Label(f, value[0].Value))
	}
	if more := len(values) - mostNamed; more > 0 {
		labels = append(labels, fmt.Sprint(more, " more"))
	}
	return fmt.Sprintf("%s (%s)", m.Factors[f].Name, strings.Join(labels, ", "))
}

// cliqueNoun names the tuples of a clique, in the plural.
func cliqueNoun(clique []model.Tuple) string {
	if slices.ContainsFunc(clique, func(t model.Tuple) bool { return len(t) != len(clique[0]) }) {
		return "combinations"
	}
	return noun(len(clique[0])) + "s"
}

func compareTuples(a, b model.Tuple) int {
	return slices.CompareFunc(a, b, func(x, y model.Choice) int {
		if x.Factor != y.Factor {
			return byFactor(x, y)
		}
		return int(x.Value - y.Value)
	})
}
