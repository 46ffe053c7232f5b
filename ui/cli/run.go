package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"pairlab/engine/diagnose"
	"pairlab/engine/run/harness"
	"pairlab/engine/run/process"
	"pairlab/model"
)

// runOptions are the flags of the run command.
type runOptions struct {
	command      process.Command
	jobs, budget int
	all, resume  bool
	keepExtra    bool
	json         bool
	junit        output
	output       *output
	strength     *model.Strength
}

func runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run MODEL [SUITE] [flags] -- COMMAND [ARGUMENT...]",
		Short: "Run a command for each row, and find the values that cause each failure",
		Long: "run starts the command once for each row, without a shell. A row passes if the command exits with 0.\n" +
			"{Factor} in an argument becomes the row's value. The environment has it too, as Factor and PAIRLAB_FACTOR.\n" +
			"After a failure, pairlab runs extra rows to find the values that cause it.\n\n" +
			"Results are saved in the suite's Result column. With no suite, one is generated and printed with its results.\n" +
			"After Ctrl-C, the same command continues the run. Otherwise every row is run again, unless you add --resume.",
		Example: "  pairlab run shop.pict shop.csv -- ./test.sh {Browser} --locale={Locale}\n" +
			"  pairlab run shop.pict --jobs 4 --timeout 30s --junit results.xml -- npm test",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.checkCall(cmd, args); err != nil {
				return wrongCall(cmd, err)
			}
			o.command.Args = args[cmd.ArgsLenAtDash():]
			return o.run(cmd, args[:cmd.ArgsLenAtDash()])
		},
	}
	flags := cmd.Flags()
	flags.IntVarP(&o.jobs, "jobs", "j", 1, "run up to `N` rows at once")
	flags.Func("timeout", fmt.Sprintf("fail a row, and end its processes, after this `TIME` (default %v)",
		process.DefaultTimeout), func(text string) (err error) {
		o.command.Timeout, err = process.ParseTimeout(text)
		return err
	})
	flags.IntVar(&o.command.OutputLimit, "max-output", process.DefaultOutputLimit,
		"keep this many `BYTES` of a row's stdout, and of its stderr")
	flags.IntVar(&o.budget, "budget", diagnose.DefaultBudget,
		"run at most `N` extra rows to find the causes of failures; 0 for none")
	flags.BoolVar(&o.all, "all", false, "run every row, even after a stopped run")
	flags.BoolVar(&o.resume, "resume", false, "keep the suite's results, and run only the rows that have none")
	flags.BoolVar(&o.keepExtra, "keep-extra", false, "add the extra rows to the suite")
	flags.StringVar(&o.junit.path, "junit", "", "write JUnit XML to `FILE`")
	flags.BoolVar(&o.json, "json", false, "print the results and causes as JSON")
	exclusive(cmd, "all", "resume", "one drops the suite's results and the other keeps them; leave one out")
	o.output, o.strength = outputFlags(cmd), strengthFlag(cmd)
	return cmd
}

func (o *runOptions) checkCall(cmd *cobra.Command, args []string) error {
	switch files := cmd.ArgsLenAtDash(); {
	case files < 0 || files == len(args):
		return errors.New("give the command to run after --")
	case files < 1 || files > 2:
		return errors.New("give a model, and perhaps a suite, before --")
	case o.jobs < 1 || o.command.OutputLimit < 1:
		return errors.New("--jobs and --max-output must be above 0")
	case o.budget < 0:
		return errors.New("--budget must be 0 or more")
	case o.junit.path == standardInput || o.json && o.output.path == standardInput:
		return errors.New("name a file, because standard output is already in use")
	case o.junit.toFile() && filepath.Clean(o.junit.path) == filepath.Clean(o.output.path):
		return errors.New("give --junit and -o different files")
	}
	return nil
}

func (o *runOptions) run(cmd *cobra.Command, paths []string) error {
	suite, err := o.load(cmd, paths)
	if err != nil {
		return err
	}
	h, err := harness.New(cmd.Context(), suite.problem, suite.Suite, o.command)
	if err != nil {
		return err
	}
	if err := o.announce(cmd, h); err != nil {
		return err
	}
	if err := errors.Join(suite.checkWritable(cmd, h), o.junit.expectJUnit(cmd)); err != nil {
		return err
	}
	// A closed pipe, as after "| head", stops the run as Ctrl-C does; by default it would kill pairlab alone.
	ctx, release := process.UntilSignal(cmd.Context(), syscall.SIGPIPE)
	defer release()
	watch := newRunWatch(cmd, h, suite)
	var report *diagnose.Report
	if err = h.Run(ctx, o.jobs, watch.rowEnded); err == nil {
		watch.rowsEnded()
		report, err = h.Isolate(ctx, o.budget, watch.extraEnded)
	}
	watch.progress.clear()
	stopped := errors.Is(err, context.Canceled)
	if stopped {
		err = nil
	} else if err != nil && watch.ended == 0 {
		return err // nothing has run, so the suite keeps its old results
	}
	if stopped && watch.ended == 0 && report == nil && suite.sheet != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "stopped before a row had ended;", suite.file.Path, "is left as it was")
		return errFallsShort
	}
	outcome := runOutcome{h, suite.problem.Model, report, stopped}
	if err = errors.Join(err, o.deliver(cmd, suite, outcome)); err == nil && !tallyOf(h.Tests).allWell() {
		return errFallsShort
	}
	return err
}

// announce settles which rows will run, and says what the user might not expect.
func (o *runOptions) announce(cmd *cobra.Command, h *harness.Harness) error {
	for _, test := range h.Tests {
		if test.Standing == harness.Invalid {
			fmt.Fprintf(cmd.ErrOrStderr(), "! %s is not run: %s\n", test.ID, test.Flaw)
		}
	}
	before := tallyOf(h.Tests)
	if before.Rows == 0 {
		return errors.New("the suite has no rows; leave it out to have one generated")
	}
	for _, note := range h.Notes() {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
	if o.all || !o.resume && !h.Stopped() {
		h.Forget()
	} else if kept := before.Passed + before.Failed + before.Flaky; kept > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "going on: keeping %s from before; --all runs every row again\n",
			model.Plural(kept, "result"))
	}
	return nil
}

// deliver saves and prints whatever was found. One failure to write stops none of the others.
func (o *runOptions) deliver(cmd *cobra.Command, suite *runSuite, outcome runOutcome) error {
	errs := []error{suite.finish(cmd, outcome.Results(outcome.rowsToAdd(o.keepExtra)...).Table())}
	if o.junit.toFile() {
		errs = append(errs, outcome.writeJUnit(cmd, &o.junit, suite.name))
	}
	switch {
	case o.json:
		errs = append(errs, writeJSON(cmd, outcome.toJSON()))
	case suite.saved():
		outcome.print(cmd.OutOrStdout())
	default:
		outcome.print(cmd.ErrOrStderr()) // stdout has the suite
	}
	if outcome.stopped {
		fmt.Fprintln(cmd.ErrOrStderr(), "stopped;", suite.howToGoOn())
	}
	return errors.Join(errs...)
}
