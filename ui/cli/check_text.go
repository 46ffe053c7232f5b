package cli

import (
	"bufio"
	"fmt"
	"io"
	"math/big"

	"github.com/dustin/go-humanize"

	"pairlab/model"
)

// print writes errors to stderr, as every command does, and the rest of the report to stdout.
func (r *checkReport) print(stdout, stderr io.Writer, l *listing) error {
	printFindings(stderr, r.Diagnostics[:r.Errors], l)
	out := bufio.NewWriter(stdout)
	printFindings(out, r.Diagnostics[r.Errors:], l)
	fmt.Fprintf(out, "%s: %s, %s\n", model.Printable(r.Model), model.Plural(r.Errors, "error"),
		model.Plural(r.Warnings, "warning"))
	if size := r.modelSize; size != nil {
		printFigure(out, "model", "%s, %s", model.Plural(r.Factors, "factor"), model.Plural(r.Rules, "rule"))
		if size.summary.Valid == nil {
			printFigure(out, "combinations", "%s, before the rules are applied", bigFigure(size.summary.Combinations))
		} else {
			printFigure(out, "combinations", "%s valid of %s", bigFigure(size.summary.Valid),
				bigFigure(size.summary.Combinations))
		}
		printFigure(out, size.summary.Noun+"s", "%d reachable, %d impossible", size.Reachable, size.Impossible)
		printArgument(out, "lower bound", size.Bound.Argument)
		printImpossible(out, "Impossible "+size.summary.Noun+"s", size.ImpossibleTuples, size.Impossible)
	}
	return out.Flush()
}

// printFindings caps each kind of finding, so that a common one hides no other.
func printFindings(out io.Writer, findings []checkFinding, l *listing) {
	printed, skipped := map[model.Code]int{}, 0
	for _, f := range findings {
		if printed[f.Code]++; printed[f.Code] > l.faults() {
			skipped++
			continue
		}
		fmt.Fprintln(out, model.Printable(f.diagnostic.Error()))
		for _, rule := range f.Rules {
			fmt.Fprintf(out, "    %s\n", rule)
		}
		for _, step := range f.steps {
			fmt.Fprintf(out, "    %s\n", model.Printable(step))
		}
	}
	if skipped > 0 {
		fmt.Fprintf(out, "and %s more of these kinds; --all lists them\n", humanize.Comma(int64(skipped)))
	}
}

// bigFigure writes a number in full, or as a power of ten where that is too long to read.
func bigFigure(n *big.Int) string {
	if n.IsInt64() {
		return humanize.Comma(n.Int64())
	}
	return "about " + model.Amount(n)
}
