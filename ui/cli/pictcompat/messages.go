package pictcompat

import (
	"fmt"

	"pairlab/engine"
	"pairlab/model"
)

// The words with which PICT starts its messages, which scripts look for.
const (
	inputError        = "Input Error: "
	inputWarning      = "Input Warning: "
	constraintWarning = "Constraints Warning: "
	seedWarning       = "Seeding Warning: "
	seedError         = "Seeding Error: "
	generationError   = "Generation Error: "
)

func (r *run) warnOfDeadValues(problem *engine.Problem) {
	heading := constraintWarning + "Restrictive constraints. Output will not contain following values: \n"
	for f, factor := range problem.Model.Factors {
		for v, value := range factor.Values {
			if !problem.Rules.Live(model.FactorID(f), model.ValueID(v)) {
				fmt.Fprintf(r.stderr, "%s  %s: %s\n", heading, factor.Name, value.Name)
				heading = ""
			}
		}
	}
}

// report prints a model's diagnostics, and tells whether one is an error.
func (r *run) report(warningPrefix string, diagnostics model.Diagnostics) (failed bool) {
	for _, d := range diagnostics {
		if d.Severity == model.Warning {
			r.say(warningPrefix, r.model, d)
		} else {
			r.say(inputError, r.model, d)
			failed = true
		}
	}
	return failed
}

// say prints an error behind one of PICT's prefixes, each diagnostic on a line with its place.
func (r *run) say(prefix, path string, err error) {
	diagnostics := model.DiagnosticsOf(err)
	if diagnostics == nil {
		fmt.Fprintln(r.stderr, prefix+err.Error())
	}
	for _, d := range diagnostics.In(path) {
		// The prefix has said already whether this is a warning.
		d.Severity = model.Error
		fmt.Fprintln(r.stderr, prefix+d.Error())
	}
}
