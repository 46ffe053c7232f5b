// Package modes puts the workbench together: which mode opens which file, and the samples of each.
package modes

import (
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
	title string
	// claims reports whether a source is for this mode.
	claims  func(workbench.Source) bool
	open    workbench.Opener
	samples func() []workbench.Sample
}

// kinds lists the modes. The first is the one for any source that no other claims.
func kinds() []kind {
	return []kind{
		{"Models and suites", nil, factors.Open, factorSamples},
		{"State machines", machines.Claims, machines.Open, machines.Samples},
		{"Metamorphic relations", relations.Claims, relations.Open, relations.Samples},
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

// Welcome is for the first screen, which shows the first sample.
func Welcome() widget.Text {
	return widget.Plain("A ").Add(theme.Bold, "pair").
		Add(theme.Plain, " is two values in one test, such as Firefox + en. Most bugs need only one or two values to show, "+
			"and these few tests hold every pair.\n").
		Append(widget.Join("   ", widget.KeyHint("space", "removes a test"), widget.KeyHint("L", "lessons"),
			widget.KeyHint("ctrl+n", "your own model"), widget.KeyHint("o", "open a file")))
}

func open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	all := kinds()
	for _, k := range all[1:] {
		if len(source.Paths) > 0 && k.claims(source) {
			return k.open(shell, source)
		}
	}
	return all[0].open(shell, source)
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
