package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// settings is what the command line asks for.
type settings struct {
	job
	binary, pict string
	seed, sample int
	// scratch is a folder for the binary and for models that are written on the way.
	scratch            string
	timeout, pictLimit time.Duration
	only               *regexp.Regexp
	targets            []target
}

var errFailed = errors.New("some suites are missing or wrong")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	fmt.Fprintln(os.Stderr, "bench:", err)
	if errors.Is(err, errFailed) {
		os.Exit(1)
	}
	os.Exit(2)
}

func parseFlags(args []string, stderr io.Writer) (settings, []string, error) {
	s := settings{pict: os.Getenv("PAIRLAB_PICT"), only: regexp.MustCompile("")}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&s.binary, "binary", "", "the pairlab `file` to run; by default it is built from this module")
	flags.IntVar(&s.strength, "t", 2, "strength")
	flags.IntVar(&s.seed, "seed", 0, "pairlab's seed")
	flags.IntVar(&s.sample, "sample", 0, "the `seed` that draws the cells of Colbourn's tables")
	flags.StringVar(&s.effort, "effort", "", "pairlab's effort: quick, normal or deep")
	flags.DurationVar(&s.search, "time", 0, "let pairlab search for this long")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "stop a run of pairlab that takes this long, beyond -time")
	flags.DurationVar(&s.pictLimit, "pict-limit", 30*time.Second,
		"stop a run of PICT that takes this long, and count it as having taken that")
	flags.Func("targets", "judge a corpus by these `names`, with commas between, or all: "+targetNames(), func(text string) (err error) {
		s.targets, err = targetsNamed(text)
		return err
	})
	flags.BoolVar(&s.next, "next", false, "also compare the tuples of the next strength with PICT's, at equal rows")
	flags.Func("only", "run the models whose folder/name matches this `regexp`", func(text string) (err error) {
		s.only, err = regexp.Compile(text)
		return err
	})
	err := flags.Parse(args)
	return s, flags.Args(), err
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	s, places, err := parseFlags(args, stderr)
	if err != nil {
		return err
	}
	if len(places) == 0 || len(s.targets) > 0 && len(places) > 1 {
		return errors.New("name folders of .pict or .cnf files or, with -targets, the one folder of the corpus")
	}
	if s.scratch, err = os.MkdirTemp("", "pairlab-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	if s.binary == "" {
		s.binary = filepath.Join(s.scratch, "pairlab.exe") // Windows needs the extension, and the others ignore it
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", s.binary, "pairlab").CombinedOutput(); err != nil {
			return fmt.Errorf("building pairlab: %w\n%s", err, output)
		}
	}
	b := newBench(s, stdout)
	if len(s.targets) > 0 {
		return b.judge(ctx, places[0], stderr)
	}
	results, err := b.runAll(ctx, s.job, places)
	if err != nil {
		return err
	}
	if len(results) == 0 {
		return errors.New("no models to run; name a folder of .pict or .cnf files")
	}
	return summarize(stderr, results)
}

func findModels(places []string, only *regexp.Regexp) ([]string, error) {
	var paths []string
	for _, place := range places {
		info, err := os.Stat(place)
		if err != nil {
			return nil, err
		}
		found := []string{place}
		if info.IsDir() {
			if found, err = filepath.Glob(filepath.Join(place, "*.*")); err != nil {
				return nil, err
			}
			found = slices.DeleteFunc(found, func(path string) bool {
				return filepath.Ext(path) != ".pict" && filepath.Ext(path) != ".cnf"
			})
		}
		for _, path := range found {
			if only.MatchString(modelName(path)) {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// modelName is a model's name in the tables, as "real/gcc.pict".
func modelName(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
}
