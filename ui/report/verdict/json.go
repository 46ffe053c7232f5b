package verdict

import (
	"bytes"
	"encoding/json"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
)

type (
	reportJSON struct {
		File          string       `json:"file"`
		Command       []string     `json:"command"`
		Passed        bool         `json:"passed"`
		Seed          uint64       `json:"seed"`
		Runs          int          `json:"runs"`
		StabilityRuns int          `json:"stability_runs"`
		Cases         []familyJSON `json:"cases"`
		Anchors       []resultJSON `json:"anchors"`
		Relations     []resultJSON `json:"relations"`
		MutantsKilled int          `json:"mutants_killed"`
		Mutants       []mutantJSON `json:"mutants"`
		Warnings      []string     `json:"warnings"`
	}
	familyJSON struct {
		Name      string              `json:"name"`
		Cases     int                 `json:"cases"`
		LeastRows int                 `json:"least_rows"`
		MostRows  int                 `json:"most_rows"`
		Values    map[string][]string `json:"values"`
	}
	resultJSON struct {
		Name           string              `json:"name"`
		Text           string              `json:"text"`
		Verdict        metamorphic.Verdict `json:"verdict"`
		Tried          int                 `json:"tried"`
		Failed         int                 `json:"failed"`
		Errors         int                 `json:"errors"`
		Skipped        int                 `json:"skipped"`
		SkippedBecause map[string]int      `json:"skipped_because"`
		Counterexample *exampleJSON        `json:"counterexample,omitempty"`
	}
	mutantJSON struct {
		Name     string           `json:"name"`
		Verdict  metamorphic.Fate `json:"verdict"`
		KilledBy []string         `json:"killed_by"`
		Checks   []resultJSON     `json:"checks"`
	}
	exampleJSON struct {
		Check  string `json:"check"`
		Mutant string `json:"mutant,omitempty"`
		Case   string `json:"case"`
		Rows   int    `json:"rows"`
		Change string `json:"change,omitempty"`
		MadeBy string `json:"made_by,omitempty"`
		// Row counts from 1.
		Row      int               `json:"row,omitempty"`
		Names    map[string]string `json:"names,omitempty"`
		Why      string            `json:"why"`
		Fields   []string          `json:"fields,omitempty"`
		Hint     string            `json:"hint,omitempty"`
		Old      sideJSON          `json:"old"`
		New      *sideJSON         `json:"new,omitempty"`
		Folder   string            `json:"folder,omitempty"`
		Replay   string            `json:"replay"`
		Commands []string          `json:"commands,omitempty"`
	}
	sideJSON struct {
		Settings []metamorphic.Setting `json:"settings,omitempty"`
		File     string                `json:"file,omitempty"`
		Header   []string              `json:"header,omitempty"`
		Rows     [][]string            `json:"rows,omitempty"`
		Output   relation.Value        `json:"output"`
	}
)

func encode[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// JSON gives the whole report as one object.
func (a *Account) JSON() ([]byte, error) {
	report := reportJSON{
		File: a.Path, Command: a.File.Run.Words(), Passed: a.AllWell(), Seed: a.Seed, Runs: a.Runs, StabilityRuns: a.Repeats,
		Anchors: []resultJSON{}, Relations: []resultJSON{}, Mutants: []mutantJSON{}, Warnings: []string{},
		MutantsKilled: a.CountMutants(metamorphic.Killed),
	}
	for _, f := range a.Families {
		family := familyJSON{Name: f.Name, Cases: len(f.Cases), Values: map[string][]string{}}
		family.LeastRows, family.MostRows = f.Sizes()
		for _, use := range f.Uses() {
			family.Values[use.Name] = use.Values
		}
		report.Cases = append(report.Cases, family)
	}
	for _, r := range a.Results {
		if r.Check.IsAnchor() {
			report.Anchors = append(report.Anchors, a.resultJSON(r))
		} else {
			report.Relations = append(report.Relations, a.resultJSON(r))
		}
	}
	for _, m := range a.Mutants {
		mutant := mutantJSON{m.Name, m.Fate(), m.KilledBy(), []resultJSON{}}
		for _, r := range m.Results {
			mutant.Checks = append(mutant.Checks, a.resultJSON(r))
		}
		report.Mutants = append(report.Mutants, mutant)
	}
	for _, warning := range a.Warnings {
		report.Warnings = append(report.Warnings, warning.Message())
	}
	return encode(report)
}

func (a *Account) resultJSON(r metamorphic.Result) resultJSON {
	result := resultJSON{
		Name: r.Check.Name, Text: OneLine(r.Check.Statement), Verdict: r.Verdict(),
		Tried: r.Tried(), Failed: r.Failed, Errors: r.Errors, Skipped: r.Skipped(),
		SkippedBecause: map[string]int{"precondition": r.Unmet, "unchanged": r.Unchanged, "rules": r.Forbidden,
			"timeouts": r.Abandoned},
	}
	if r.Example != nil {
		result.Counterexample = a.exampleJSON(r.Example)
	}
	return result
}

func (a *Account) exampleJSON(e *metamorphic.Example) *exampleJSON {
	example := &exampleJSON{
		Check: e.Check.Title(), Mutant: e.Mutant, Case: e.Case.Name, Rows: e.Old.Rows(), Change: e.Change, Row: e.Row + 1,
		Names: e.Names,
		Why:   e.Why, Fields: e.Fields, Hint: e.Hint, Folder: a.Saved[e], Replay: a.Replay(e), Commands: a.Direct(e),
	}
	if !e.Check.IsAnchor() {
		example.MadeBy = e.Check.Change.Text
	}
	for i, h := range halves(e) {
		side := sideJSON{Settings: h.input.Settings, Output: e.OldOutput}
		if t := h.input.Table; t != nil {
			side.File, side.Header, side.Rows = h.fileName(), t.Header, t.Rows
		}
		if i == 0 {
			example.Old = side
		} else {
			side.Output, example.New = e.NewOutput, &side
		}
	}
	return example
}
