package metamorphic

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/relation"
)

// MaxOutput is the most bytes that one run may print.
const MaxOutput = 8 << 20

// tablePlace stands in arguments for the table's file, which exists only during the run.
const tablePlace = "\x00"

// call is a program with one input.
type call struct {
	*program
	args  []string
	input Input
	// onStdin gives the table as standard input.
	onStdin bool
}

func (p *Plan) call(prog *program, in Input) call {
	values, names := make([]string, len(p.placeholders)), in.settingNames()
	for i, name := range p.placeholders {
		if at := relation.Index(names, name); at >= 0 {
			values[i] = in.Settings[at].Value
		}
	}
	if in.Table != nil {
		values[tableSlot] = tablePlace
	}
	return call{prog, prog.template.Fill(values), in, in.Table != nil && !prog.template.Uses(tableSlot)}
}

func (c call) withTable(path string) []string {
	args := slices.Clone(c.args)
	for i := range args {
		if c.input.Table != nil {
			args[i] = strings.ReplaceAll(args[i], tablePlace, path)
		}
	}
	return args
}

// fingerprint is the same for two calls if the program cannot tell them apart.
type fingerprint [sha256.Size]byte

func (c call) fingerprint() fingerprint {
	return sha256.Sum256(fmt.Appendf(nil, "%q %v %v %v %q %x", c.args, c.onStdin, c.timeout, c.statuses, c.input.Extension,
		c.input.digest))
}

// attempt tells a call's run from the one that checks that the program is stable.
type attempt uint8

const (
	firstRun attempt = iota
	secondRun
)

type runKey struct {
	fingerprint
	attempt
}

type result struct {
	stdout printed
	status int
	// failure is nil after a run that ended well.
	failure error
}

// The failures that are not worth meeting again and again.
var (
	errTimeout  = errors.New("timed out")
	errUnstable = errors.New("the program is unstable")
)

// memo computes each key's value once; those who ask meanwhile wait for it.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	entry, _ := m.entries.LoadOrStore(key, sync.OnceValue(compute))
	return entry.(func() V)()
}

// result runs a call, unless that has been done.
func (r *run) result(ctx context.Context, c call, a attempt) result {
	return r.results.get(runKey{c.fingerprint(), a}, func() result {
		select {
		case slot := <-r.slots:
			defer func() { r.slots <- slot }()
			defer r.count(a)
			return r.execute(ctx, c, slot)
		case <-ctx.Done():
			return result{failure: ctx.Err()}
		}
	})
}

// execute has a folder to itself while it runs.
func (r *run) execute(ctx context.Context, c call, folder string) result {
	name := relation.InputName + c.input.Extension
	path := filepath.Join(folder, name)
	command := process.Command{Args: c.withTable(path), Dir: r.Place.Folder, Timeout: c.timeout, OutputLimit: MaxOutput}
	if c.onStdin {
		command.Stdin = c.input.Data
	}
	if c.input.Table != nil && c.template.Uses(tableSlot) {
		// A file that is new each time is cheaper than one cut short and written again.
		defer func() { _ = os.Remove(path) }()
		if err := os.WriteFile(path, c.input.Data, 0o600); err != nil {
			r.abort(err)
			return result{failure: err}
		}
	}
	ran := r.Execute(command, ctx)
	// The temporary path differs from run to run, and is no part of the answer.
	tidy := strings.NewReplacer(path, name).Replace
	status, answered := c.status(ran)
	switch {
	case answered && ran.Stdout.Cut:
		return result{failure: fmt.Errorf("the output is over the limit of %d MiB", MaxOutput>>20)}
	case answered:
		stdout, err := r.outputs.keep(tidy(ran.Stdout.Text))
		if err != nil {
			r.abort(err)
		}
		return result{stdout, status, err}
	case ran.Status == process.TimedOut:
		return result{failure: fmt.Errorf("%w after %v", errTimeout, c.timeout)}
	case ran.Status == process.NotStarted:
		r.abort(model.Diagnostics{relation.Fault(c.at, ran.Reason, "")})
	}
	const longest = 300
	reason := ran.Reason
	if last := (process.Result{Stderr: ran.Stderr}).LastLines(1); last != nil {
		reason += fmt.Sprintf(": %.*s", longest, tidy(last[0]))
	} else if status > 0 && c.program == r.program {
		reason += fmt.Sprintf("; if that is one of the program's answers, end OUTPUT with EXIT 0, %d", status)
	}
	return result{failure: errors.New(reason)}
}

// status gives a run's exit status, and whether the program has answered.
func (c call) status(ran process.Result) (status int, answered bool) {
	if ran.Status != process.Failed {
		return 0, ran.Status == process.Succeeded
	}
	// An interpreter reports a crash with the status that many programs report findings with.
	complains := ran.Stdout.Text == "" && ran.Stderr.Text != ""
	return ran.ExitCode, slices.Contains(c.statuses, ran.ExitCode) && !complains
}

// output is what a run printed, and its exit status.
func (r *run) output(ctx context.Context, c call, a attempt) (string, int, error) {
	ran := r.result(ctx, c, a)
	if ran.failure != nil {
		return "", 0, ran.failure
	}
	stdout, err := ran.stdout.read()
	if err != nil {
		r.abort(err)
	}
	return stdout, ran.status, err
}
