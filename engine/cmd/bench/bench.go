package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"time"
)

// job is what pairlab is asked to do with a model.
type job struct {
	strength int
	effort   string
	search   time.Duration
	// next also compares the tuples of the next strength, which can take longer than the run.
	next bool
	// best is the fewest rows that are known, for a model that no table of the corpus names.
	best int
}

func (j job) effortName() string {
	if j.search > 0 {
		return j.search.String()
	}
	return cmp.Or(j.effort, "normal")
}

// bench runs the tools, and remembers each run so that none is made twice.
type bench struct {
	settings
	out      io.Writer
	results  map[runKey]result
	pictRuns map[runKey]outcome
}

type runKey struct {
	path string
	job
}

func newBench(s settings, out io.Writer) *bench {
	printHeader(out)
	return &bench{s, out, map[runKey]result{}, map[runKey]outcome{}}
}

// runAll does a job on each model in the places, and prints a line for each new result.
func (b *bench) runAll(ctx context.Context, j job, places []string) ([]result, error) {
	paths, err := findModels(places, b.only)
	if err != nil {
		return nil, err
	}
	var results []result
	for _, path := range paths {
		r, done := b.results[runKey{path, j}]
		if !done {
			r, err = b.compare(ctx, path, j)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return nil, err
			}
			b.results[runKey{path, j}] = r
			r.print(b.out)
		}
		results = append(results, r)
	}
	return results, nil
}

// compare runs each tool on one model.
func (b *bench) compare(ctx context.Context, path string, j job) (result, error) {
	known, err := readFigures(path, j.strength)
	if err != nil {
		return result{}, err
	}
	known.best = cmp.Or(float64(j.best), known.best)
	c, err := newChecker(b.binary, path, j.strength, known.reachable)
	if err != nil {
		return result{}, err
	}
	args := []string{"generate", path, "-t", strconv.Itoa(j.strength), "--seed", strconv.Itoa(b.seed)}
	if j.effort != "" {
		args = append(args, "--effort", j.effort)
	}
	if j.search > 0 {
		args = append(args, "--time", j.search.String())
	}
	r := result{job: j, name: modelName(path), known: known}
	r.ours, r.pict = measure(ctx, b.timeout+j.search, c, b.binary, args...), b.runPICT(ctx, c)
	if r.ours.status == passed && r.known.best > 0 && r.ours.bound > r.known.best {
		r.ours.status = "the bound is above a published size"
	}
	if j.next && r.ours.status == passed && r.pict.status == passed {
		cut := r.pict.rows[:min(len(r.pict.rows), len(r.ours.rows))]
		ours, theirs := countTuples(c.model, r.ours.rows, j.strength+1, nil), countTuples(c.model, cut, j.strength+1, nil)
		r.nextRatio = ratio(float64(ours), float64(theirs))
	}
	r.ours.rows = nil
	return r, nil
}

func (b *bench) runPICT(ctx context.Context, c *checker) outcome {
	key := runKey{c.path, job{strength: c.strength}}
	o, done := b.pictRuns[key]
	if !done && b.pict != "" && filepath.Ext(c.path) == ".pict" {
		o = measure(ctx, b.pictLimit, c, b.pict, c.path, "/o:"+strconv.Itoa(c.strength))
		b.pictRuns[key] = o
	}
	return o
}
