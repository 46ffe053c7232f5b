// Package modes puts the workbench together: which mode opens which file, and the samples of each.
package modes

import (
	"errors"
	"io/fs"
	"slices"

	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/workflow"
	"pairlab/samples"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/factors"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/machines"
	"pairlab/ui/workbench/relations"
)

// kind is one mode of the workbench.
type kind struct {
	// title heads its keys in the key reference.
	title   string
	opens   load.Kind
	open    workbench.Opener
	samples func() []workbench.Sample
}

// kinds lists the modes. The first is the one for any file that no other opens.
func kinds() []kind {
	return []kind{
		{"Models and suites", load.Factors, factors.Open, factorSamples},
		{"State machines", load.Machine, machines.Open, machines.Samples},
		{"Metamorphic relations", load.Relations, relations.Open, relations.Samples},
	}
}

// Config is the whole workbench.
func Config() workbench.Config {
	config := workbench.Config{Open: open, Keys: lesson.Keys}
	for _, k := range kinds() {
		config.Samples = append(config.Samples, k.samples()...)
	}
	return config
}

// Welcome opens the first screen: the first sample without its suite, so that it is live, and a few words on pairs.
func Welcome(shell *workbench.Shell) error {
	if err := shell.Load(workbench.Source{FS: samples.FS, Paths: []string{samples.Models()[0].Model}}); err != nil {
		return err
	}
	shell.Welcome(widget.Plain("A ").Add(theme.Bold, "pair").
		Add(theme.Plain, " is two values in one test, such as Firefox + en. Many bugs need only one or two values to show, "+
			"and these few tests hold every pair.\n").
		Append(widget.Join("   ", widget.KeyHint("space", "removes a test"), widget.KeyHint("L", "lessons"),
			widget.KeyHint("ctrl+n", "your own model"), widget.KeyHint("o", "open a file"))))
	return nil
}

func open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	all, holds := kinds(), kindOf(source)
	at := slices.IndexFunc(all, func(k kind) bool { return k.opens == holds })
	mode, err := all[max(at, 0)].open(shell, source)
	if several, ok := errors.AsType[*workflow.SeveralJobs](err); ok && source.Job == "" {
		return openFirstJob(shell, source, several.Jobs)
	}
	return mode, err
}

// openFirstJob opens the first of a workflow's jobs that have a matrix, and offers the others.
func openFirstJob(shell *workbench.Shell, source workbench.Source, jobs []string) (workbench.Mode, error) {
	picker := workbench.Picker{Title: "Which job's matrix?", Narrow: true}
	for _, job := range jobs {
		chosen := source
		chosen.Job = job
		picker.Options = append(picker.Options, workbench.Option{Name: job, Run: func() { shell.Open(chosen) }})
	}
	source.Job = jobs[0]
	mode, err := open(shell, source)
	if err == nil {
		shell.Pick(picker)
	}
	return mode, err
}

// kindOf says what a source's first file holds. A file that cannot be read is
// known by its name, and the mode that opens it starts it or says what is wrong.
func kindOf(source workbench.Source) load.Kind {
	if len(source.Paths) == 0 {
		return load.Factors
	}
	var data []byte
	if source.FS != nil {
		data, _ = fs.ReadFile(source.FS, source.Paths[0])
	} else if file.IsStored(source.Paths[0]) { // a pipe can be read only once
		data, _ = file.Read(source.Paths[0])
	}
	f, err := load.Open(source.Paths[0], data, load.Options{Encoding: source.Encoding, Sheet: source.Sheet, Job: source.Job})
	if err != nil {
		return load.Factors
	}
	return f.Kind()
}

func factorSamples() []workbench.Sample {
	var all []workbench.Sample
	for _, sample := range samples.Models() {
		source := workbench.Source{FS: samples.FS, Paths: []string{sample.Model}}
		if sample.Suite != "" {
			source.Paths = append(source.Paths, sample.Suite)
		}
		all = append(all, workbench.Sample{Name: sample.Name, Title: sample.Title, Source: source})
	}
	return all
}
