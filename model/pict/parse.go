package pict

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
)

// The limits of a model. The FreeBSD kernel, with 62,000 rules over 1,400 factors, takes 13 MiB.
const (
	// MaxSize keeps the syntax trees of a text that is all rules under a gigabyte.
	MaxSize = 16 << 20
	// MaxFactors is past the point where even the pairs of factors fit in memory.
	MaxFactors = 50_000
	// MaxValues is the most that a model.ValueID can number in one factor.
	MaxValues = math.MaxInt16
	// MaxTotalValues stops reused lists, which can double with each line.
	MaxTotalValues = 1_000_000
	// MaxRules bounds the time that one reading takes.
	MaxRules = 500_000
	// maxDiagnostics ends the report on a file that is no model at all.
	maxDiagnostics = 5000
)

// reader builds a Source.
type reader struct {
	*Source
	locator *file.Locator
	// named holds the factors read so far, by key.
	named           map[string]model.FactorID
	values, helpers int
}

// Parse reads a model. It always gives a Source; see its Diagnostics for what is wrong.
func Parse(text string, o Options) *Source {
	s := &Source{Text: text, Model: &model.Model{}, given: o, options: o, unmarked: text}
	r := reader{Source: s, named: map[string]model.FactorID{}}
	if len(text) > MaxSize {
		r.locator = file.NewLocator("")
		r.exceed(stretch{}, fmt.Sprintf("%d MB of text", MaxSize>>20))
		s.options, s.scope = o.withDefaults(), expr.NewScope(s.Model)
		return s
	}
	r.locator = file.NewLocator(text)
	switchedOff := r.readComments()
	s.options = s.options.withDefaults()
	s.Model.CaseSensitive, s.Model.NegativesOnce = s.options.CaseSensitive, s.options.NegativesOnce
	if s.options.NegativeMark != defaultNegativeMark {
		s.Model.NegativeMark = string(s.options.NegativeMark)
	}
	rulesStart := r.readDefinitions()
	s.scope = expr.NewScope(s.Model)
	if len(s.Model.Factors) == 0 && s.Diagnostics.Err() == nil {
		r.fail(stretch{}, CodeNoFactors, "the model has no factors", "add a line such as Browser: Chrome, Firefox")
	}
	r.readRules(rulesStart, switchedOff)
	slices.SortStableFunc(s.Diagnostics, func(a, b model.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return s
}

// readComments takes in the comments and the settings line, checks the
// encoding of all else, and returns the runs of switched-off lines.
func (r *reader) readComments() (switchedOff []stretch) {
	wasOff, misencoded := false, false
	for line := range (stretch{0, len(r.Text)}).split(r.Text, '\n') {
		text := line.in(r.Text)
		isOff := strings.HasPrefix(text, model.OffMark)
		switch {
		case isOff && wasOff:
			switchedOff[len(switchedOff)-1].end = line.end
		case isOff:
			switchedOff = append(switchedOff, line)
		case strings.HasPrefix(text, "#"):
			if !r.loneReturn(line) {
				r.readComment(line)
			}
		case !misencoded:
			if fault, bad := file.Invalid(r.Text, model.Span{Start: line.start, End: line.end}); bad {
				r.Diagnostics, misencoded = append(r.Diagnostics, fault), true
			}
		}
		wasOff = isOff
	}
	return switchedOff
}

func (r *reader) readComment(line stretch) {
	text := trim(line.in(r.Text)[len("#"):])
	words := settingsOf(text)
	if words == nil {
		r.Comments = append(r.Comments, Comment{Text: text, Span: r.span(line)})
		return
	}
	r.settings = append(r.settings, line)
	for _, word := range words {
		if !r.options.set(word) {
			r.fail(line, CodeSettings, word+" is not a setting",
				"a settings line takes /d:C, /a:C, /n:C, /c, /u, /helpers and "+negativesOnce+", as in # pairlab: /d:;")
		}
	}
}

// readDefinitions reads the factors and sub-models, and returns where the rules start.
func (r *reader) readDefinitions() int {
	inGroups := false
	for line := range (stretch{0, len(r.Text)}).split(r.Text, '\n') {
		switch text := line.in(r.Text); {
		case r.stopped:
			return len(r.Text)
		case text == "" || text[0] == '#':
		case len(r.factors) == 0 && r.loneReturn(line):
			return len(r.Text)
		case opensGroup(text):
			inGroups = true
			r.readGroup(line)
		case opensRule(text):
			return line.start
		default:
			if inGroups {
				r.fail(line, CodeFactor, "a factor cannot follow a sub-model", "move it above the first { ... } line")
			}
			r.readFactor(line)
		}
	}
	return len(r.Text)
}

// loneReturn refuses a line that holds a CR. To PICT that ends nothing, so the lines of such a file run together.
func (r *reader) loneReturn(line stretch) bool {
	if r.options.Compatible || !strings.Contains(line.in(r.Text), "\r") {
		return false
	}
	r.fail(line, CodeFactor, "this line holds a carriage return with no line feed", "save the file with LF or CRLF line ends")
	return true
}

func (r *reader) span(s stretch) model.Span { return r.locator.Span(s.start, s.end) }

func (r *reader) fail(at stretch, code model.Code, problem, remedy string) {
	r.report(at, model.Diagnostic{Severity: model.Error, Code: code, Problem: problem, Remedy: remedy})
}

// report records a diagnostic. Past the limit, warnings are left out and an error ends the reading.
func (r *reader) report(at stretch, d model.Diagnostic) {
	if len(r.Diagnostics) >= maxDiagnostics {
		if r.stopped || d.Severity == model.Warning {
			return
		}
		r.stopped = true
		d.Remedy = "there are too many errors to go on; check that this file is a model"
	}
	d.Span = r.span(at)
	r.Diagnostics = append(r.Diagnostics, d)
}

func (r *reader) exceed(at stretch, limit string) {
	r.fail(at, CodeLimit, "the model is over the limit of "+limit, "split it, or keep only what is worth testing")
	r.stopped = true
}
