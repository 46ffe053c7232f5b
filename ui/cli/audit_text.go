package cli

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
)

// print writes the verdict and the figures, then what needs fixing, then the rest.
func (r *auditReport) print(to io.Writer, l *listing) error {
	out := bufio.NewWriter(to)
	fmt.Fprintf(out, "%s: %s\n", model.Printable(r.Suite), r.verdict())
	r.printFigures(out, l)
	nouns := r.summary.Noun + "s"
	invalid := convertAll(r.Invalid, func(row invalidRow) string { return row.in(r.Suite) })
	printLines(out, "Invalid rows, which cover nothing", invalid, int64(r.InvalidRows), len(invalid))
	printTuples(out, "Missing "+nouns, r.MissingTuples, r.Missing)
	if len(r.MissingApart) > 0 {
		printSection(out, "Their parts are covered, but in different rows", r.MissingApart, r.Missing)
	}
	printImpossible(out, "Impossible "+nouns, r.ImpossibleTuples, r.Impossible)
	if l.all {
		printSection(out, "Covered "+nouns, r.CoveredTuples, r.Covered)
	}
	if r.Matrix != nil {
		r.Matrix.print(out)
		return out.Flush()
	}
	needed := slices.DeleteFunc(slices.Clone(r.ByRow), func(row rowShare) bool { return row.OnlyHere == 0 })
	printSection(out, "Rows that alone hold some "+nouns, needed[:min(len(needed), l.details())], int64(len(needed)))
	if next := r.Next; next != nil && !next.Estimated && (r.Missing == 0 || l.all) {
		heading := fmt.Sprintf("Missing %ss, not required at strength %d", engine.Noun(next.Strength), r.Strength)
		printSection(out, heading, next.MissingTuples, next.Missing)
	}
	if r.Missing > 0 && r.filling != "" {
		fmt.Fprintf(out, "\nTo keep these rows and add the fewest that close the gaps: %s\n", model.Printable(r.filling))
	}
	return out.Flush()
}

func (r *auditReport) verdict() string {
	faults := shortfalls(r.summary.Noun, r.Missing, r.InvalidRows, r.Rows, r.maxRows)
	if faults == nil {
		return fmt.Sprintf("complete at strength %d", r.Strength)
	}
	return fmt.Sprintf("falls short at strength %d: %s", r.Strength, strings.Join(faults, ", "))
}

func (r *auditReport) printFigures(out io.Writer, l *listing) {
	printFigure(out, r.summary.Noun+"s", "%s", coverageFigure(r.summary.Tally))
	if next := r.Next; next != nil && next.Estimated {
		printFigure(out, engine.Noun(next.Strength)+"s", "about %.1f%% covered (± %.1f, from a sample; -t %d counts them)",
			min(100*next.Share, 99.9), max(100*next.Margin, 0.1), next.Strength)
	} else if next != nil {
		tally := engine.Tally{Covered: next.Covered, Missing: next.Missing, Impossible: next.Impossible}
		printFigure(out, engine.Noun(next.Strength)+"s", "%s", coverageFigure(tally))
	}
	standing := ""
	if r.Minimum {
		standing = ", " + r.summary.Standing()
	}
	printFigure(out, "rows", "%s%s", humanize.Comma(int64(r.Rows)), standing)
	if r.Results != nil {
		printFigure(out, "results", "%s", r.Results)
	}
	printArgument(out, "lower bound", r.Bound.Argument)
	if r.PartialRows > 0 {
		printFigure(out, "partial", "%s with blanks, where only the filled cells count (the other rows cover %d): %s",
			model.Plural(r.PartialRows, "row"), r.CoveredByWholeRows, someRows(r.Partial, l))
	}
	if len(r.Redundant) > 0 && r.Matrix == nil {
		printFigure(out, "redundant", "%s can be removed with no %s lost: %s",
			model.Plural(len(r.Redundant), "row"), r.summary.Noun, someRows(r.Redundant, l))
	}
	printFigure(out, "balance", "%s", r.Balance)
}

func coverageFigure(t engine.Tally) string {
	return fmt.Sprintf("%d/%d covered (%s), %d missing, %d impossible",
		t.Covered, t.Reachable(), t.Percent(), t.Missing, t.Impossible)
}

func someRows(ids []string, l *listing) string {
	return andMore(ids[:min(len(ids), l.details())], int64(len(ids)), ", ")
}

// in starts with the row's place, in the form that editors and CI logs link to.
func (r invalidRow) in(file string) string {
	lines := append([]string{model.Printable(fmt.Sprintf("%s:%d: %s", file, r.Line, r.Reason))},
		convertAll(r.Rules, citedRule.String)...)
	return strings.Join(lines, "\n    ")
}

func (t heldTuple) String() string {
	if t.Count == 0 {
		return fmt.Sprintf("%s in no row", t.Values)
	}
	return fmt.Sprintf("%s in %s", t.Values, model.Printable(andMore(t.Rows, int64(t.Count), ", ")))
}

func (r rowShare) String() string {
	return fmt.Sprintf("%s: %s", model.Printable(r.ID), andMore(convertAll(r.Tuples, namedTuple.String), r.OnlyHere, "; "))
}

func (t partedTuple) String() string {
	return fmt.Sprintf("%s: %s", t.Values, strings.Join(convertAll(t.Parts, heldTuple.String), "; "))
}
