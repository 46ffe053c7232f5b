package bound

import (
	"fmt"
	"slices"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// mostListed is how many items a sentence names before it only counts the rest.
const mostListed = 8

// Explain puts the argument in one sentence, in the names of the model that it was proved for.
func (b Bound) Explain(m *model.Model) string {
	if b.Rows == 0 {
		return "nothing needs to be covered"
	}
	return b.premise(m) + ", so no fewer than " + model.Plural(b.Rows, "row")
}

func (b Bound) premise(m *model.Model) string {
	switch b.Kind {
	case Scope:
		return b.scopePremise(m)
	case TwoValues:
		return fmt.Sprintf("any two of %s must show all 4 pairs of two values each, and %s can do that for at most %s (a theorem of Kleitman, Spencer and Katona)",
			model.Plural(len(b.Factors), "factor"), model.Plural(b.Rows-1, "row"), model.Plural(algebra.MostBinaryFactors(b.Rows-1), "factor"))
	case Independence:
		return b.independencePremise()
	case LatinSquares:
		return fmt.Sprintf("any two of %s must show all 36 pairs of six values each, which in 36 rows would make two orthogonal Latin squares of order 6, and there are none (a theorem of Tarry)",
			names(m, b.Factors))
	case Split:
		return b.splitPremise(m)
	case Clique:
		if len(b.Parts) < b.Rows {
			return fmt.Sprintf("no valid row holds two of these %d: %s", len(b.Parts), b.needs(m))
		}
		return fmt.Sprintf("no valid row holds two of these %s: %s", model.Plural(b.Rows, noun(len(b.Tuples[0]))), list(b.Tuples, m.Brief))
	case Score:
		return b.scorePremise(m)
	case Exhaustive:
		return fmt.Sprintf("every way to fill %s was tried, and each leaves something uncovered", model.Plural(b.Rows-1, "valid row"))
	case Kept:
		rest := b.Parts[0]
		kept := "the suite keeps " + model.Plural(b.Rows-rest.Rows, "row")
		if rest.Rows == 0 {
			return kept
		}
		return fmt.Sprintf("%s, and what is still missing takes %d more (%s)", kept, rest.Rows, rest.premise(m))
	}
	clean, negative := b.Parts[0], b.Parts[1]
	return fmt.Sprintf("it takes %s without a negative value (%s) and %d with one (%s)",
		model.Plural(clean.Rows, "row"), clean.premise(m), negative.Rows, negative.premise(m))
}

func (b Bound) scopePremise(m *model.Model) string {
	all := 1.0
	sizes := make([]string, len(b.Factors))
	for i, f := range b.Factors {
		size := len(m.Factors[f].Values)
		all *= float64(size)
		sizes[i] = fmt.Sprintf("%s has %d", m.Factors[f].Name, size)
		if i == 0 {
			sizes[i] = m.Factors[f].Name + " has " + model.Plural(size, "value")
		}
	}
	factors := model.Series(sizes, "and", mostListed)
	tuples := model.Plural(b.Rows, noun(len(b.Factors)))
	switch {
	case all > float64(b.Rows):
		return fmt.Sprintf("%s, a row holds one of the %s that must be covered among them", factors, tuples)
	case len(b.Factors) == 1:
		return factors + ", a row holds one of them"
	}
	return fmt.Sprintf("%s, a row holds one of their %s", factors, tuples)
}

func (b Bound) independencePremise() string {
	rows, v := b.Rows-1, b.Values
	all := fmt.Sprintf("any two of %s must show all %d pairs of %d values each", model.Plural(len(b.Factors), "factor"), v*v, v)
	if rows < v*v {
		return all
	}
	tight := tightValues(rows, v)
	return fmt.Sprintf("%s; in %d rows, %s of each factor would meet every other value exactly once, which makes %d independent columns of ones and zeros where %d fit",
		all, rows, model.Plural(tight, "value"), tight*len(b.Factors), rows-1)
}

func (b Bound) splitPremise(m *model.Model) string {
	head := fmt.Sprintf("a row holds one %s of %s", noun(len(b.Factors)), names(m, b.Factors))
	first := b.Parts[0]
	if first.Values > 0 && !slices.ContainsFunc(b.Parts, func(part Bound) bool { return part.Rows != first.Rows }) {
		return fmt.Sprintf("%s, and each of %d needs %s, since within them %s", head, len(b.Parts), model.Plural(first.Rows, "row"), first.premise(m))
	}
	return head + ": " + b.needs(m)
}

// needs says what each part needs, and why.
func (b Bound) needs(m *model.Model) string {
	return list(b.Parts, func(part Bound) string {
		return m.Brief(part.Given) + " needs " + part.purpose(m)
	})
}

func (b Bound) purpose(m *model.Model) string {
	rows := model.Plural(b.Rows, "row")
	switch {
	case b.Values > 0:
		return fmt.Sprintf("%s to meet all pairs of %s", rows, model.Plural(len(b.Factors), "factor"))
	case len(b.Factors) == 0:
		return rows
	}
	return fmt.Sprintf("%s to meet the %ss of %s", rows, noun(len(b.Factors)), names(m, b.Factors))
}

func (b Bound) scorePremise(m *model.Model) string {
	total := 0
	for _, part := range b.Parts {
		total += part.Points * part.Rows
	}
	points := list(b.Parts, func(part Bound) string {
		return fmt.Sprintf("%d for %s (which needs %s)", part.Points, m.Brief(part.Given), part.purpose(m))
	})
	return fmt.Sprintf("let a row score %s; a complete suite scores at least %d, and no valid row more than %d", points, total, b.Points)
}

func names(m *model.Model, factors []model.FactorID) string {
	return list(factors, func(f model.FactorID) string { return m.Factors[f].Name })
}

// noun names a tuple of some width; past a triple it is a combination.
func noun(width int) string {
	if width > 3 {
		return coverage.Noun(model.Exhaustive)
	}
	return coverage.Noun(model.Strength(width))
}

// list spells items as "a, b and c".
func list[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items[:min(len(items), mostListed)] {
		words[i] = spell(item)
	}
	return model.Series(words, "and", mostListed)
}
