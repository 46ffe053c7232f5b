package html_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"

	"pairlab/engine/run/metamorphic"
	"pairlab/engine/run/process"
	"pairlab/model/relation"
	"pairlab/samples"
	"pairlab/samples/programs"
	"pairlab/ui/report/html"
	"pairlab/ui/report/verdict"
)

// runSample runs "pairlab sample ..." without a process.
func runSample(c process.Command, _ context.Context) process.Result {
	var output strings.Builder
	if programs.Main(c.Args[2:], nil, &output, &output) != 0 {
		return process.Result{Status: process.Failed, Reason: output.String()}
	}
	return process.Result{Status: process.Succeeded, Stdout: process.Output{Text: output.String()}}
}

func TestRelationsFitAPhoneAndPaper(t *testing.T) {
	folder := must(fs.Sub(samples.FS, "relations"))
	file := relation.Parse(string(must(fs.ReadFile(folder, "timetable.rel"))))
	plan := must(metamorphic.Load(t.Context(), file, metamorphic.Place{FS: folder}, 0))
	report := must(plan.Run(t.Context(), metamorphic.Options{Execute: runSample}))
	b := open(t, must(html.Relations(verdict.NewAccount(report, "timetable.rel"))))
	b.expect(`return $$(".example").length > 0`, "true")
	b.checkLayouts()
}
