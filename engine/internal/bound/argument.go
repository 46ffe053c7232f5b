package bound

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

const (
	// mostLines is how many lines a list has before one line sums up the rest.
	mostLines = 10
	// mostNamed is how many items a line names before it only counts the rest.
	mostNamed = 6
)

// Explain is the argument on one line.
func (b Bound) Explain(m *model.Model) string { return b.Argument(m).Sentence() }

// Argument gives the proof, in the names of the model that it was found for.
func (b Bound) Argument(m *model.Model) model.Argument {
	if b.Rows == 0 {
		return model.Argument{Claim: "Nothing needs to be covered."}
	}
	suite := "No suite"
	if b.usesKeptRows() {
		suite = "No suite with the kept rows"
	}
	reason, lines := b.reason(m)
	return model.Argument{Claim: suite + " has fewer than " + model.Plural(b.Rows, "row") + ".", Reason: reason, Lines: lines}
}

func (b Bound) usesKeptRows() bool {
	return b.Kind == Kept || b.Kind == Negatives && slices.ContainsFunc(b.Parts, Bound.usesKeptRows)
}

const separateLines = "Each line needs its own rows:"

func (b Bound) reason(m *model.Model) (string, []model.ArgumentLine) {
	switch b.Kind {
	case Scope:
		return fmt.Sprintf("A row holds only one %s of %s:", noun(len(b.Factors)), names(m, b.Factors)),
			[]model.ArgumentLine{b.scopeLine(m)}
	case TwoValues, Independence, LatinSquares:
		return b.theorem(m), nil
	case Split:
		return b.splitReason(m)
	case Clique:
		return fmt.Sprintf(
				"Each of these %s needs its own row, as no valid row holds two of them:",
				cliqueNoun(b.Tuples),
			), cliqueLines(
				m,
				b.Tuples,
			)
	case Score:
		return b.scoreReason(m)
	case Limit:
		return b.limitReason(m)
	case Exhaustive:
		return fmt.Sprintf("Every way to fill %s was tried, and each leaves something missing.", model.Plural(b.Rows-1, "valid row")), nil
	case Kept:
		rest := b.Parts[0]
		lines := []model.ArgumentLine{{Text: "the kept rows", Rows: b.Rows - rest.Rows}}
		if rest.Rows > 0 {
			lines = append(lines, rest.nested(m, "rows for what they miss"))
		}
		return separateLines, lines
	}
	return separateLines, []model.ArgumentLine{
		b.Parts[0].nested(m, "rows without a negative value"), b.Parts[1].nested(m, "rows with a negative value"),
	}
}

// nested makes a bound one line of a larger argument, with its own reason below it.
func (b Bound) nested(m *model.Model, title string) model.ArgumentLine {
	reason, lines := b.reason(m)
	if b.Kind != Scope {
		title += ". " + reason
	}
	return model.ArgumentLine{Text: title, Rows: b.Rows, Lines: lines}
}

func (b Bound) scopeLine(m *model.Model) model.ArgumentLine {
	all, sizes := 1.0, make([]string, len(b.Factors))
	for i, f := range b.Factors {
		factor := &m.Factors[f]
		all *= float64(len(factor.Values))
		sizes[i] = model.Plural(len(factor.Values), "value") + " of " + factor.Name
	}
	text := strings.Join(sizes, " × ")
	if len(sizes) > mostNamed {
		text = "the combinations of " + model.Plural(len(sizes), "factor")
	}
	if all > float64(b.Rows) {
		text += fmt.Sprintf(", minus the %ss that are impossible or not required", noun(len(b.Factors)))
	}
	return model.ArgumentLine{Text: text, Rows: b.Rows}
}

func (b Bound) theorem(m *model.Model) string {
	factors, fewer, v := humanize.Comma(int64(len(b.Factors)))+" of the factors", b.Rows-1, b.Values
	if len(b.Factors) <= mostNamed {
		factors = names(m, b.Factors)
	}
	need := fmt.Sprintf("Among %s, each two must show %d × %d = %d pairs of values.", factors, v, v, v*v)
	switch {
	case fewer < v*v:
		return need
	case b.Kind == TwoValues:
		return fmt.Sprintf("%s %d rows can do that for at most %s (a theorem of Kleitman, Spencer and Katona).",
			need, fewer, model.Plural(algebra.MostBinaryFactors(fewer), "factor"))
	case b.Kind == LatinSquares:
		return need + " In 36 rows that would make two orthogonal Latin squares of order 6, and there are none (a theorem of Tarry)."
	}
	tight := tightValues(fewer, v)
	return fmt.Sprintf("%s In %d rows, %s of each factor would meet every other value exactly once. "+
		"That makes %d independent columns of ones and zeros, and only %d fit.",
		need, fewer, model.Plural(tight, "value"), tight*len(b.Factors), fewer-1)
}

func (b Bound) splitReason(m *model.Model) (string, []model.ArgumentLine) {
	lines := make([]model.ArgumentLine, len(b.Parts))
	for i, part := range b.Parts {
		if lines[i].Rows = part.Rows; i < mostLines {
			lines[i].Text = fmt.Sprintf("%s, with all pairs of %s", m.Brief(part.Given), model.Plural(len(part.Factors), "other factor"))
		}
	}
	first := b.Parts[0]
	return fmt.Sprintf("A row holds only one %s of %s. Take the rows with %s. %s The same reasoning gives each line:",
		noun(len(b.Factors)), names(m, b.Factors), m.Brief(first.Given), first.theorem(m)), shortened(lines)
}

// shortened sums up the lines after the first few. Those need no text.
func shortened(lines []model.ArgumentLine) []model.ArgumentLine {
	if len(lines) <= mostLines {
		return lines
	}
	rest := model.Argument{Lines: lines[mostLines-1:]}
	return append(lines[:mostLines-1], model.ArgumentLine{Text: fmt.Sprintf("%d more like these", len(rest.Lines)), Rows: rest.Sum()})
}

func (b Bound) scoreReason(m *model.Model) (string, []model.ArgumentLine) {
	total, unlisted, lines := 0, 0, []model.ArgumentLine{}
	for i, part := range b.Parts {
		points := part.Points * part.Rows
		if total += points; i >= mostLines {
			unlisted += points
			continue
		}
		text := model.Plural(part.Points, "point") + " for " + m.Brief(part.Given)
		if len(part.Factors) > 0 {
			text += fmt.Sprintf("; it is in at least %s, one for each %s of %s",
				model.Plural(part.Rows, "row"), noun(len(part.Factors)), names(m, part.Factors))
		}
		lines = append(lines, model.ArgumentLine{Text: text})
	}
	if more := len(b.Parts) - mostLines; more > 0 {
		lines = append(
			lines,
			model.ArgumentLine{Text: fmt.Sprintf("%d more like these, with %s in all", more, model.Plural(unlisted, "point"))},
		)
	}
	needed, most := humanize.Comma(int64(total)), humanize.Comma(int64(b.Points))
	return fmt.Sprintf("Give a row points for what it holds. A complete suite collects at least %s points, "+
		"and one valid row at most %s. So it takes %s ÷ %s rows, rounded up. The points are:", needed, most, needed, most), lines
}

func (b Bound) limitReason(m *model.Model) (string, []model.ArgumentLine) {
	var lines []model.ArgumentLine
	total := 0
	for parts := b.Parts; len(parts) > 0; {
		first, count := parts[0], 1
		for count < len(parts) && parts[count].Rows == first.Rows && parts[count].Values == first.Values {
			count++
		}
		if total += count * first.Rows; len(lines) < mostLines {
			values := list(parts[:count], func(part Bound) string { return m.Brief(part.Given) })
			text := fmt.Sprintf("%s: %s each", values, model.Plural(first.Rows, "row"))
			if first.Kind == Limit {
				text += fmt.Sprintf(", for %s with the others, at most %d to a row",
					model.Plural(first.Values, "combination"), first.Points)
			} else if len(first.Factors) > 0 {
				text += ", to meet the values of other factors"
			}
			lines = append(lines, model.ArgumentLine{Text: text})
		} else {
			lines = append(lines[:mostLines], model.ArgumentLine{Text: "more like these"})
		}
		parts = parts[count:]
	}
	return fmt.Sprintf("A rule lets a row hold at most %d of these %s, and they are needed %s times in all:",
		b.Points, model.Plural(len(b.Parts), "value"), humanize.Comma(int64(total))), lines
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
	for i, item := range items[:min(len(items), mostNamed)] {
		words[i] = spell(item)
	}
	return model.Series(words, "and", mostNamed)
}
