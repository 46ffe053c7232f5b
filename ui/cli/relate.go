package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/report/html"
	"pairlab/ui/report/verdict"
	"pairlab/ui/widget"
)

// mostJobs is more programs at once than any machine gains from.
const mostJobs = 1024

// relateOptions are the flags of the relate command.
type relateOptions struct {
	metamorphic.Options
	seed                 uint64
	json, noSave, dryRun bool
	junit, out           output
	format               *relateFormat
	save, replay         string
}

func relateCommand() *cobra.Command {
	var o relateOptions
	cmd := &cobra.Command{
		Use:   "relate FILE.rel",
		Short: "Test a program by comparing its runs, when nobody knows the right answer",
		Long: "relate runs the program that the file names on its cases, and on changed copies of them, and checks how the\n" +
			"outputs relate: shuffling rows changes no count; a heavier parcel never costs less. A failing input is made\n" +
			"as small as possible, shown, and saved. If the program passes, its mutants go through the same checks.\n\n" +
			"It exits with 0 only if every anchor and relation passes, and every mutant is killed.",
		Example: "  pairlab relate timetable.rel\n  pairlab relate timetable.rel --junit results.xml -o report.html\n" +
			"  pairlab relate timetable.rel --replay timetable.counterexamples/order",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.Uint64Var(&o.seed, "seed", 0, "draw other tables, suites and orders; the same `N` gives the same report")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "run up to `N` programs at once (default: one for each core)")
	flags.StringSliceVar(&o.Only, "only", nil, "run only the anchors, relations and mutants with these `NAMES`")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.StringVar(&o.junit.path, "junit", "", "write JUnit XML to `FILE`")
	flags.StringVarP(&o.out.path, "output", "o", "", "write the report to `FILE` too; .html, .json or .xml picks the format")
	flags.Func("format", "write the report as `NAME`: text, json, junit or html", func(name string) error {
		if o.format = relateFormats[strings.ToLower(name)]; o.format == nil {
			return errors.New("use text, json, junit or html")
		}
		return nil
	})
	completeWith(cmd, "format", "text", "json", "junit", "html")
	flags.BoolVarP(&o.dryRun, "dry-run", "n", false,
		"check the file and its programs, show its commands and its data, and run nothing")
	flags.StringVar(&o.save, "save", "",
		"save counterexamples, the mutants' too, in `FOLDER` (default: the program's, in NAME.counterexamples)")
	flags.BoolVar(&o.noSave, "no-save", false, "save no counterexample")
	flags.StringVar(&o.replay, "replay", "", "run only the counterexample that is saved in `FOLDER`")
	cmd.MarkFlagsMutuallyExclusive("save", "no-save", "replay")
	cmd.MarkFlagsMutuallyExclusive("only", "replay")
	cmd.MarkFlagsMutuallyExclusive("json", "format", "dry-run")
	return cmd
}

func (o *relateOptions) run(cmd *cobra.Command, path string) error {
	switch {
	case o.junit.path == standardInput:
		return wrongCall(cmd, errors.New("name a file, because standard output is already in use"))
	case o.Jobs > mostJobs || o.Jobs < 1 && cmd.Flags().Changed("jobs"):
		return wrongCall(cmd, fmt.Errorf("--jobs must be from 1 to %d; this machine has %s", mostJobs,
			model.Plural(runtime.NumCPU(), "core")))
	}
	plan, err := loadRelations(cmd, path, o.seed)
	if err != nil {
		return err
	}
	if o.dryRun {
		if _, err := fmt.Fprint(cmd.OutOrStdout(), verdict.PlanText(plan)); err != nil {
			return err
		}
		return plan.MissingPrograms().In(displayName(path)).Err()
	}
	inputs := append(plan.Paths(), path)
	for _, arg := range plan.File.Run.Words() {
		inputs = append(inputs, filepath.Join(plan.Place.Folder, arg)) // one may be the program's script
	}
	if err := errors.Join(o.junit.check(inputs...), o.out.check(inputs...), o.junit.expectJUnit(cmd)); err != nil {
		return err
	}
	account, err := o.examine(cmd, plan, path)
	if err != nil {
		return inFile(err, displayName(path))
	}
	if err := o.deliver(cmd, account); err != nil || account.AllWell() {
		return err
	}
	return errFallsShort
}

// loadRelations reads a .rel file and its cases, and prints its warnings. It runs nothing.
func loadRelations(cmd *cobra.Command, path string, seed uint64) (*metamorphic.Plan, error) {
	text, err := readText(cmd, path)
	if err != nil {
		return nil, err
	}
	place := metamorphic.Place{Folder: filepath.Dir(path), Encoding: encodingOf(cmd)}
	plan, err := metamorphic.Load(cmd.Context(), relation.Parse(text.Content), place, seed)
	if err != nil {
		return nil, inFile(err, displayName(path))
	}
	warn(cmd, plan.Warnings.In(displayName(path)))
	return plan, nil
}

func (o *relateOptions) examine(cmd *cobra.Command, plan *metamorphic.Plan, path string) (*verdict.Account, error) {
	if o.replay != "" {
		return verdict.ReplayFolder(cmd.Context(), plan, o.Options, path, o.replay)
	}
	progress := newProgress()
	o.Progress = func(p metamorphic.Progress) {
		progress.show(fmt.Sprintf("%s %d of %s, %s", widget.Bar(int64(p.Done), int64(p.Total), barWidth), p.Done,
			model.Plural(p.Total, "verdict"), model.Plural(p.Runs, "run")))
	}
	found, err := plan.Run(cmd.Context(), o.Options)
	if progress.clear(); err != nil {
		return nil, err
	}
	warn(cmd, found.Warnings[len(plan.Warnings):].In(displayName(path)))
	account := verdict.NewAccount(found, path)
	if o.save != "" {
		err = account.Save(o.save, append(account.Failures(), account.Kills()...))
	} else if !o.noSave {
		err = account.Save(verdict.FolderFor(displayName(path)), account.Failures())
	}
	if err != nil {
		// The report has the counterexample too, and must not be lost with it.
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %v; name another folder with --save\n", err)
	}
	return account, nil
}

// deliver prints and writes the report. One failure to write stops none of the others.
func (o *relateOptions) deliver(cmd *cobra.Command, account *verdict.Account) error {
	write := func(to *output, format *relateFormat) error {
		data, err := format.render(account)
		if err != nil {
			return err
		}
		return to.writeBytes(cmd, data)
	}
	onScreen, toFile := o.format, o.format
	if o.out.toFile() {
		onScreen, toFile = nil, cmp.Or(o.format, relateFormatOf(o.out.path))
	}
	if o.json {
		onScreen = relateFormats["json"]
	}
	errs := []error{write(&output{}, cmp.Or(onScreen, relateFormats["text"]))}
	if o.out.toFile() {
		errs = append(errs, write(&o.out, toFile))
	}
	if o.junit.toFile() {
		errs = append(errs, write(&o.junit, relateFormats["junit"]))
	}
	return errors.Join(errs...)
}

// relateFormat is one way to write the report.
type relateFormat struct {
	extensions []string
	render     func(*verdict.Account) ([]byte, error)
}

var relateFormats = map[string]*relateFormat{
	"text":  {nil, func(a *verdict.Account) ([]byte, error) { return []byte(a.Text()), nil }},
	"json":  {[]string{".json"}, (*verdict.Account).JSON},
	"junit": {[]string{".xml"}, (*verdict.Account).JUnit},
	"html":  {[]string{".html", ".htm"}, html.Relations},
}

func relateFormatOf(path string) *relateFormat {
	for _, format := range relateFormats {
		if slices.Contains(format.extensions, strings.ToLower(filepath.Ext(path))) {
			return format
		}
	}
	return relateFormats["text"]
}
