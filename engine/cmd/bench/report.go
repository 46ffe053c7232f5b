package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// result is all that was measured and is known for one model.
type result struct {
	job
	name       string
	ours, pict outcome
	known      figures
	nextRatio  float64
}

// pictRows falls back on the table where PICT was not run, or not to the end.
func (r result) pictRows() float64 { return cmp.Or(r.pict.size, r.known.pict) }

func rowsOf(r result) float64       { return r.ours.size }
func secondsOf(r result) float64    { return r.ours.wall }
func megabytesOf(r result) float64  { return r.ours.megabytes }
func rowsToPICT(r result) float64   { return ratio(r.ours.size, r.pictRows()) }
func rowsToFastCA(r result) float64 { return ratio(r.ours.size, r.known.fastCA) }
func rowsToBest(r result) float64   { return ratio(r.ours.size, r.known.best) }
func rowsToBound(r result) float64  { return ratio(r.ours.size, r.ours.bound) }
func boundToBest(r result) float64  { return ratio(r.ours.bound, r.known.bound) }
func timeToPICT(r result) float64   { return ratio(r.ours.wall, r.pict.wall) }
func nextToPICT(r result) float64   { return r.nextRatio }

type column struct {
	title    string
	decimals int
	// isRatio marks pairlab's figure divided by another's.
	isRatio bool
	value   figure
}

func columns() []column {
	return []column{
		{"rows", 0, false, rowsOf},
		{"bound", 0, false, func(r result) float64 { return r.ours.bound }},
		{"wall_s", 3, false, secondsOf},
		{"cpu_s", 3, false, func(r result) float64 { return r.ours.cpu }},
		{"peak_mb", 0, false, megabytesOf},
		{"pict_rows", 0, false, result.pictRows},
		{"pict_wall_s", 3, false, func(r result) float64 { return r.pict.wall }},
		{"pict_cpu_s", 3, false, func(r result) float64 { return r.pict.cpu }},
		{"pict_peak_mb", 0, false, func(r result) float64 { return r.pict.megabytes }},
		{"fastca_rows", 0, false, func(r result) float64 { return r.known.fastCA }},
		{"best_rows", 0, false, func(r result) float64 { return r.known.best }},
		{"rows/pict", 3, true, rowsToPICT},
		{"rows/fastca", 3, true, rowsToFastCA},
		{"rows/best", 3, true, rowsToBest},
		{"bound/best", 3, true, boundToBest},
		{"wall/pict", 3, true, timeToPICT},
		{"cpu/pict", 3, true, func(r result) float64 { return ratio(r.ours.cpu, r.pict.cpu) }},
		{"next/pict", 4, true, nextToPICT},
	}
}

// ratio is 0, for unknown, if either figure is.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func (c column) format(value float64) string {
	if value == 0 {
		return "-"
	}
	return strconv.FormatFloat(value, 'f', c.decimals, 64)
}

func printHeader(w io.Writer) {
	cells := []string{"model", "t", "effort"}
	for _, c := range columns() {
		cells = append(cells, c.title)
	}
	fmt.Fprintln(w, strings.Join(append(cells, "check", "pict_check"), "\t"))
}

func (r result) print(w io.Writer) {
	cells := []string{r.name, strconv.Itoa(r.strength), r.effortName()}
	for _, c := range columns() {
		cells = append(cells, c.format(c.value(r)))
	}
	fmt.Fprintln(w, strings.Join(append(cells, string(r.ours.status), string(cmp.Or(r.pict.status, "-"))), "\t"))
}

// summarize prints each column over the models that have it, and fails if a suite of ours did.
func summarize(w io.Writer, results []result) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(out, "\tmodels\tgeometric mean\tmedian\tlargest\tbelow 1\tat 1\tabove 1\t")
	for _, c := range columns() {
		values := known(results, c.value)
		if len(values) == 0 {
			continue
		}
		var sides [3]int
		for _, value := range values {
			sides[1+cmp.Compare(value, 1)]++
		}
		counts := "\t\t"
		if c.isRatio {
			counts = fmt.Sprintf("%d\t%d\t%d", sides[0], sides[1], sides[2])
		}
		fmt.Fprintf(out, "%s\t%d\t%s\t%s\t%s\t%s\t\n", c.title, len(values),
			c.format(geometricMean(values)), c.format(median(values)), c.format(slices.Max(values)), counts)
	}
	return cmp.Or(out.Flush(), failure(results))
}

func failure(results []result) error {
	if slices.ContainsFunc(results, func(r result) bool { return r.ours.status != passed }) {
		return errFailed
	}
	return nil
}

// known lists a figure for the results that have it.
func known(results []result, f figure) (values []float64) {
	for _, r := range results {
		if value := f(r); value > 0 {
			values = append(values, value)
		}
	}
	return values
}

func geometricMean(values []float64) float64 {
	logs := 0.0
	for _, value := range values {
		logs += math.Log(value)
	}
	return math.Exp(logs / float64(len(values)))
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
