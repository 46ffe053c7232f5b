package acts

import (
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/pict"
)

// CodeACTS marks a fault in the layout of an ACTS file.
const CodeACTS model.Code = "acts"

// maxFaults ends the report on a file that is no model at all.
const maxFaults = 100

// Import is an ACTS model in pairlab's terms.
type Import struct {
	// Text is the model in the PICT language. It has no errors.
	Text string
	// Tests holds the file's own test set, with blanks for its * cells; nil if it has none.
	Tests    *model.Table
	Warnings model.Diagnostics

	places pict.Places
}

// Source reads Text. Its factors and rules have the lines of the ACTS file.
func (i *Import) Source() *pict.Source { return pict.ParseTranslation(i.Text, i.places) }

// system is what both formats describe. Each part knows its place in the text.
type system struct {
	name        string
	parameters  []parameter
	relations   []relation
	constraints []constraint
	tests       *model.Table
	// values counts those of all parameters.
	values int

	locator *file.Locator
	faults  model.Diagnostics
}

type parameter struct {
	name            string
	values, invalid []string
	at              model.Span
}

type relation struct {
	names    []string
	strength string
	at       model.Span
}

type constraint struct {
	text string
	at   model.Span
	// verbatim is set if text is just what stands at its place, so that faults can point inside it.
	verbatim bool
}

// Detect reports whether a text is an ACTS model. No valid PICT model is taken for one.
func Detect(text string) bool {
	if isXML(text) {
		return true
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !isComment(line) {
			section, _ := sectionOf(line)
			return section == systemSection || section == parameterSection
		}
	}
	return false
}

// ToPICT translates an ACTS model. Its error is a model.Diagnostics.
func ToPICT(text string) (*Import, error) {
	if len(text) > pict.MaxSize {
		return nil, pict.Parse(text, pict.Options{}).Diagnostics
	}
	s := &system{locator: file.NewLocator(text)}
	if isXML(text) {
		s.readXML(text)
	} else {
		s.readText(text)
	}
	if len(s.parameters) == 0 && s.faults.Err() == nil {
		s.fail(model.Span{Line: 1}, "the model has no parameters", "list them under [Parameter], as in OS (enum): Linux, Windows")
	}
	if err := s.faults.Err(); err != nil {
		return nil, err
	}
	m := s.model()
	if err := s.faults.Err(); err != nil {
		return nil, err
	}
	translated, err := pict.Format(m)
	if err != nil {
		return nil, model.Diagnostics{{Severity: model.Error, Code: CodeACTS, Problem: err.Error()}}
	}
	if name := model.Squeezed(s.name); name != "" {
		translated = fmt.Sprintf("# %s, from ACTS\n%s", name, translated)
	}
	return &Import{Text: translated, Tests: s.tests, Warnings: s.faults, places: s.places()}, nil
}

func (s *system) places() (places pict.Places) {
	for _, p := range s.parameters {
		places.Factors = append(places.Factors, p.at)
	}
	for _, c := range s.constraints {
		places.Rules = append(places.Rules, c.at)
	}
	return places
}

func (s *system) fail(at model.Span, problem, remedy string) {
	s.report(model.Diagnostic{Span: at, Severity: model.Error, Code: CodeACTS, Problem: problem, Remedy: remedy})
}

func (s *system) warn(at model.Span, problem, remedy string) {
	s.report(model.Diagnostic{Span: at, Severity: model.Warning, Code: CodeACTS, Problem: problem, Remedy: remedy})
}

func (s *system) report(d model.Diagnostic) {
	if len(s.faults) < maxFaults || d.Severity == model.Error && s.faults.Err() == nil {
		s.faults = append(s.faults, d)
	}
}

// addTest appends a row of the test set, in which * means any value.
func (s *system) addTest(cells []string, at model.Span) {
	if len(cells) != len(s.tests.Header) {
		s.fail(at, fmt.Sprintf("this test has %s for %s", model.Plural(len(cells), "value"),
			model.Plural(len(s.tests.Header), "parameter")),
			"give it one for each, with * for any value")
		return
	}
	for i, cell := range cells {
		if cell == "*" {
			cells[i] = ""
		}
	}
	s.tests.Rows, s.tests.Lines = append(s.tests.Rows, cells), append(s.tests.Lines, at.Line)
}
