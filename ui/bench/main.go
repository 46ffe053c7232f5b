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
	"strconv"
	"time"
)

// settings is what the command line asks for.
type settings struct {
	binary, pict   string
	strength, seed int
	effort         string
	search         time.Duration
	timeout        time.Duration
	only           *regexp.Regexp
	next           bool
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
	flags.StringVar(&s.effort, "effort", "", "pairlab's effort: quick, normal or deep")
	flags.DurationVar(&s.search, "time", 0, "let pairlab search for this long")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "stop a run that takes this long, beyond -time")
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
	paths, err := findModels(places, s.only)
	if err != nil {
		return err
	}
	if s.binary == "" {
		dir, err := os.MkdirTemp("", "pairlab-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		s.binary = filepath.Join(dir, "pairlab.exe") // Windows needs the extension, and the others ignore it
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", s.binary, "pairlab").CombinedOutput(); err != nil {
			return fmt.Errorf("building pairlab: %w\n%s", err, output)
		}
	}
	var results []result
	printHeader(stdout)
	for _, path := range paths {
		r, err := s.compare(ctx, path)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		r.print(stdout)
		results = append(results, r)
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
			if found, err = filepath.Glob(filepath.Join(place, "*.pict")); err != nil {
				return nil, err
			}
		}
		for _, path := range found {
			if only.MatchString(modelName(path)) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("no models to run; name a folder of .pict files")
	}
	return paths, nil
}

// modelName is a model's name in the tables, as "real/gcc.pict".
func modelName(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
}

// compare runs each tool on one model.
func (s settings) compare(ctx context.Context, path string) (result, error) {
	known, err := readFigures(path, s.strength)
	if err != nil {
		return result{}, err
	}
	c, err := newChecker(path, s, known.reachable)
	if err != nil {
		return result{}, err
	}
	strength := strconv.Itoa(s.strength)
	args := []string{"generate", path, "-t", strength, "--seed", strconv.Itoa(s.seed)}
	if s.effort != "" {
		args = append(args, "--effort", s.effort)
	}
	if s.search > 0 {
		args = append(args, "--time", s.search.String())
	}
	r := result{name: modelName(path), strength: s.strength, known: known}
	r.ours = measure(ctx, s.timeout+s.search, c, s.binary, args...)
	if s.pict != "" {
		r.pict = measure(ctx, s.timeout, c, s.pict, path, "/o:"+strength)
	}
	if s.next && r.ours.verdict == passed && r.pict.verdict == passed {
		cut := r.pict.rows[:min(len(r.pict.rows), len(r.ours.rows))]
		r.next = ratio(float64(countTuples(c.model, r.ours.rows, s.strength+1, nil)), float64(countTuples(c.model, cut, s.strength+1, nil)))
	}
	r.ours.rows, r.pict.rows = nil, nil
	return r, nil
}
