package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"pairlab/model"
)

// printFigure writes one line of a summary.
func printFigure(out io.Writer, label, format string, args ...any) {
	fmt.Fprintf(out, "  %-13s %s\n", label, model.Printable(fmt.Sprintf(format, args...)))
}

// printArgument writes an argument beside its label, in a summary.
func printArgument(out io.Writer, label string, argument model.Argument) {
	const width = 84
	for _, line := range argument.Layout(width) {
		printFigure(out, label, "%s", line)
		label = ""
	}
}

// printSection writes a heading and its items, and says how many of a total were left out.
func printSection[T fmt.Stringer](out io.Writer, heading string, items []T, total int64) {
	printLines(out, heading, convertAll(items, T.String), total, len(items))
}

func printLines(out io.Writer, heading string, lines []string, total int64, listed int) {
	if total == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s (%s)\n", heading, humanize.Comma(total))
	for _, line := range lines {
		fmt.Fprintf(out, "  %s\n", line)
	}
	if rest := total - int64(listed); rest > 0 {
		fmt.Fprintf(out, "  and %s more; --all lists them\n", humanize.Comma(rest))
	}
}

// printTuples lists tuples, and names their factors in a column beside the first of each run.
func printTuples(out io.Writer, heading string, tuples []namedTuple, total int64) {
	lines, width := convertAll(tuples, namedTuple.String), 0
	for _, line := range lines {
		width = max(width, ansi.StringWidth(line))
	}
	last := ""
	for i, t := range tuples {
		names := strings.Join(convertAll(t.tuple, func(c model.Choice) string { return t.model.Factors[c.Factor].Name }), " × ")
		if spelt := strings.Count(lines[i], "=") == len(t.tuple); names != last && !spelt {
			lines[i] += strings.Repeat(" ", width-ansi.StringWidth(lines[i])) + "   " + model.Printable(names)
			last = names
		}
	}
	printLines(out, heading, lines, total, len(tuples))
}

// printImpossible gives each argument once, under the tuples that it excludes.
func printImpossible(out io.Writer, heading string, tuples []impossibleTuple, total int64) {
	var arguments []string
	excluded := map[string][]string{}
	for _, t := range tuples {
		argument := t.argument()
		if excluded[argument] == nil {
			arguments = append(arguments, argument)
		}
		excluded[argument] = append(excluded[argument], t.Values.String())
	}
	var lines []string
	for _, argument := range arguments {
		lines = append(append(lines, excluded[argument]...), "  "+argument)
	}
	printLines(out, heading, lines, total, len(tuples))
}

// argument quotes a rule that excludes a tuple by itself, and otherwise gives the chain.
func (t impossibleTuple) argument() string {
	if len(t.Rules) == 1 && len(t.steps) == 1 {
		return "excluded by " + t.Rules[0].String()
	}
	return strings.Join(convertAll(t.steps, model.Printable), "\n    ")
}

// andMore joins the first of a total of items, and counts the rest.
func andMore(first []string, total int64, separator string) string {
	text := strings.Join(first, separator)
	if rest := total - int64(len(first)); rest > 0 {
		text += fmt.Sprintf(" and %s more", humanize.Comma(rest))
	}
	return text
}
