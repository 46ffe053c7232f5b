package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// verdict says how a claim fared.
type verdict string

const (
	met        verdict = "met"
	missed     verdict = "missed"
	unmeasured verdict = "not measured"
)

// mostNamed is how many of the models that break a claim are named.
const mostNamed = 8

// claim is one checkable part of a target.
type claim struct {
	text  string
	judge func([]result) (verdict, string)
}

// figure reads a number off a result; 0 leaves that result out.
type figure func(result) float64

type limit func(float64) bool

func atMost(most float64) limit { return func(value float64) bool { return value <= most } }
func below(bound float64) limit { return func(value float64) bool { return value < bound } }
func above(bound float64) limit { return func(value float64) bool { return value > bound } }

func (f figure) where(wanted func(result) bool) figure {
	return func(r result) float64 {
		if !wanted(r) {
			return 0
		}
		return f(r)
	}
}

func verdictOf(holds bool) verdict {
	if holds {
		return met
	}
	return missed
}

// counted claims that enough runs keep a figure within a limit.
func counted(text string, f figure, within limit, enough func(good, all int) bool) claim {
	return claim{text, func(results []result) (verdict, string) {
		values := known(results, f)
		if len(values) == 0 {
			return unmeasured, ""
		}
		var breakers []string
		for _, r := range results {
			if value := f(r); value > 0 && !within(value) {
				name := strings.TrimSuffix(path.Base(r.name), path.Ext(r.name))
				breakers = append(breakers, fmt.Sprintf("%s t=%d (%.5g)", name, r.strength, value))
			}
		}
		good := len(values) - len(breakers)
		found := fmt.Sprintf("%d of %d, largest %.5g", good, len(values), slices.Max(values))
		if len(breakers) > 0 && len(breakers) <= mostNamed {
			found += "; not " + strings.Join(breakers, ", ")
		}
		return verdictOf(enough(good, len(values))), found
	}}
}

func onShare(text string, percent int, f figure, within limit) claim {
	return counted(text, f, within, func(good, all int) bool { return 100*good >= percent*all })
}

func each(text string, f figure, within limit) claim { return onShare(text, 100, f, within) }

// overall claims that a mean or median of a figure is within a limit.
func overall(text string, middle func([]float64) float64, f figure, within limit) claim {
	return claim{text, func(results []result) (verdict, string) {
		values := known(results, f)
		if len(values) == 0 {
			return unmeasured, ""
		}
		return verdictOf(within(middle(values))), fmt.Sprintf("%.4g over %d runs", middle(values), len(values))
	}}
}

func (b *bench) runBatch(ctx context.Context, batch batch, corpus string) ([]result, error) {
	if batch.places == nil {
		return b.runCells(ctx, batch.job, corpus)
	}
	var places []string
	for _, place := range batch.places {
		places = append(places, filepath.Join(corpus, place))
	}
	paths, err := findModels(places, b.only)
	if err != nil {
		return nil, err
	}
	return b.runAll(ctx, batch.job, slices.DeleteFunc(paths, func(path string) bool {
		known, _ := readFigures(path, batch.strength) // runAll reports a table that cannot be read
		return batch.wanted != nil && !batch.wanted(known)
	}))
}

// judge makes the runs of each target in turn and prints its verdicts at once,
// so that an interrupted benchmark loses only the last.
func (b *bench) judge(ctx context.Context, corpus string, w io.Writer) (failed error) {
	for _, t := range b.targets {
		var results []result
		for _, batch := range t.batches {
			more, err := b.runBatch(ctx, batch, corpus)
			if err != nil {
				return err
			}
			results = append(results, more...)
		}
		out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, c := range t.claims {
			verdict, found := c.judge(results)
			if failure(results) != nil {
				verdict, found = missed, errFailed.Error()+"; of the rest, "+found
			}
			fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", t.name, verdict, c.text, found)
		}
		failed = cmp.Or(failed, out.Flush(), failure(results))
	}
	return failed
}
