package pictcompat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/pict"
)

// Status is one of PICT's exit statuses.
type Status int

// The exit statuses.
const (
	Done             Status = 0
	GenerationFailed Status = 2
	BadOption        Status = 3
	BadModel         Status = 4
	BadConstraints   Status = 5
	BadSeedFile      Status = 6
)

type run struct {
	options
	stdout, stderr io.Writer
}

// Run carries out a PICT command line, without the program's name.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) Status {
	return runOn(ctx, runtime.GOOS, args, stdout, stderr)
}

func runOn(ctx context.Context, system string, args []string, stdout, stderr io.Writer) Status {
	if system == "windows" {
		stdout, stderr = crlfWriter{stdout}, crlfWriter{stderr}
	}
	o, err := parseOptions(args)
	r := run{options: o, stdout: stdout, stderr: stderr}
	switch {
	case errors.Is(err, errUsage):
		fmt.Fprint(stdout, Usage)
		return BadOption
	case err != nil:
		r.say(inputError, "", err)
		return BadOption
	}
	return r.readAndGenerate(ctx)
}

// readAndGenerate checks the input in PICT's order, which decides the status of a model with several faults.
func (r *run) readAndGenerate(ctx context.Context) Status {
	text, err := file.ReadText(r.model, r.encoding)
	if err != nil {
		r.say(inputError, r.model, err)
		return BadModel
	}
	r.reading.Compatible = true
	source := pict.Parse(text.Content, r.reading)
	definitions := slices.DeleteFunc(slices.Clone(source.Diagnostics), pict.InRules)
	if r.report(inputWarning, definitions) {
		return BadModel
	}
	seeds, err := r.readSeeds(source.Model)
	if err != nil {
		r.say(seedError, r.seedFile, err)
		return BadSeedFile
	}
	if err := r.checkOrder(source.Model); err != nil {
		r.say(inputError, "", err)
		return BadModel
	}
	constraints := slices.DeleteFunc(slices.Clone(source.Diagnostics), func(d model.Diagnostic) bool { return !pict.InRules(d) })
	if r.report(constraintWarning, constraints) {
		return ruleStatus(source)
	}
	return r.generate(ctx, source.Model, seeds)
}

// ruleStatus is the status for faulty rules. PICT takes a first rule that opens
// with NOT or IsPositive for a parameter, so there a fault is one of the model.
func ruleStatus(source *pict.Source) Status {
	if all := source.Model.Rules; len(all) > 0 && all[0].Expr == nil && !all[0].Off {
		if text := strings.ToUpper(all[0].Text); strings.HasPrefix(text, "IS") || strings.HasPrefix(text, "NOT") {
			return BadModel
		}
	}
	return BadConstraints
}

// checkOrder refuses an order above the number of inputs, where each sub-model counts as one.
func (r *run) checkOrder(m *model.Model) error {
	grouped := map[model.FactorID]bool{}
	for _, group := range m.Groups {
		for _, f := range group.Factors {
			grouped[f] = true
		}
	}
	units := len(m.Groups)
	for f, factor := range m.Factors {
		if !factor.Result && !grouped[model.FactorID(f)] {
			units++
		}
	}
	switch {
	case int(r.order) <= units:
		return nil
	case len(m.Groups) > 0:
		return fmt.Errorf("order %d is too high, as each sub-model counts as one parameter; use /o:%d or less", r.order, units)
	}
	return fmt.Errorf("order %d is too high for %s; use /o:%d or less", r.order, model.Plural(units, "input parameter"), units)
}

func (r *run) generate(ctx context.Context, m *model.Model, seeds []seed) Status {
	start := time.Now()
	problem, err := engine.Compile(ctx, m, r.order)
	if faults := model.DiagnosticsOf(err); len(faults) == 1 && faults[0].Code == engine.CodeOutcomeClash {
		r.say(constraintWarning, r.model, err)
		problem, err = engine.CompileLenient(ctx, m, r.order)
	}
	if faults, ok := errors.AsType[model.Diagnostics](err); ok {
		r.say(inputError, r.model, err)
		if faults[0].Code == engine.CodeNoInputs {
			return BadModel
		}
		return BadConstraints
	}
	var rows []model.Row
	if err == nil {
		if !problem.HasPositiveRow(ctx) && ctx.Err() == nil {
			r.say(inputError, "", errors.New("the constraints leave no row without a negative value; loosen them"))
			return BadConstraints
		}
		r.warnOfDeadValues(problem)
		rows, err = r.rows(ctx, problem, seeds)
	}
	if err == nil {
		err = r.write(problem, rows, time.Since(start))
	}
	if err != nil {
		r.say(generationError, r.model, err)
		return GenerationFailed
	}
	return Done
}

// rows gives the suite with its clean rows first, and the seeds first in each block.
func (r *run) rows(ctx context.Context, problem *engine.Problem, seeds []seed) ([]model.Row, error) {
	keep, err := r.usableSeeds(ctx, problem, seeds)
	if err != nil {
		return nil, err
	}
	if r.random {
		fmt.Fprintf(r.stderr, "Used seed: %d\n", r.seed)
	}
	suite, err := problem.Generate(ctx, engine.Options{Seed: uint64(r.seed), Keep: keep, FewSetups: true})
	if err != nil {
		return nil, err
	}
	var clean, negative []model.Row
	for _, row := range suite.Rows {
		if slices.ContainsFunc(row.Tuple(), problem.Model.IsNegativeInput) {
			negative = append(negative, row)
		} else {
			clean = append(clean, row)
		}
	}
	return append(clean, negative...), nil
}
