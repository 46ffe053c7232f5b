package relation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
)

// offMark starts each line of a switched-off statement, as in a model.
const offMark = "# [off]"

// Code is the code of this package's own diagnostics.
const Code model.Code = "relation"

// reader reads the statements of one stretch of text into a file.
type reader struct {
	*expr.Parser
	file *File
	// text is the file's, with blanks for what the scanner must not see.
	text    string
	locator *file.Locator
	// anchored says that a bare [name] is an output, not an input.
	anchored bool
}

func newReader(f *File, text string) *reader {
	return &reader{file: f, text: withoutComments(text), locator: file.NewLocator(text)}
}

// Parse reads a file's text. Whatever is wrong is in the result's Diagnostics.
func Parse(text string) *File {
	f := &File{Text: text, Output: Output{Format: AsText, Field: wholeOutput}}
	if len(text) > MaxSize {
		f.fault(model.Span{}, fmt.Sprintf("the file is over the limit of %d MiB", MaxSize>>20), "keep tables in files of their own, and split the rest")
		return f
	}
	if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		f.fault(model.Span{}, "the lines end with a carriage return alone, as on an old Mac", "save the file with Unix or Windows line ends")
		return f
	}
	unmarked, switchedOff := unmark(text)
	newReader(f, text).statements(0, len(text), false)
	on, off := slices.Clone(f.Statements), newReader(&File{}, unmarked)
	for _, run := range switchedOff {
		// A marked line inside a statement is only a comment.
		next, _ := slices.BinarySearchFunc(on, run.Start, func(s *Statement, at int) int { return cmp.Compare(s.Span.End, at) })
		if next == len(on) || on[next].Span.Start >= run.End {
			off.statements(run.Start, run.End, true)
		}
	}
	f.Statements = append(f.Statements, off.file.Statements...)
	slices.SortFunc(f.Statements, func(a, b *Statement) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	f.review()
	return f
}

// unmark blanks the marks of switched-off lines, and finds the runs of such lines.
func unmark(text string) (string, []model.Span) {
	var runs []model.Span
	blanked, at := []byte(text), 0
	for line := range strings.Lines(text) {
		if indent, _, marked := strings.Cut(line, offMark); marked && strings.TrimSpace(indent) == "" {
			copy(blanked[at+len(indent):], strings.Repeat(" ", len(offMark)))
			if len(runs) == 0 || runs[len(runs)-1].End != at {
				runs = append(runs, model.Span{Start: at})
			}
			runs[len(runs)-1].End = at + len(line)
		}
		at += len(line)
	}
	return string(blanked), runs
}

// withoutComments blanks the comments, which unlike a model's may follow a statement on its line.
func withoutComments(text string) string {
	blanked := []byte(text)
	for _, token := range expr.Highlight(text) {
		if text[token.Start] == '#' {
			copy(blanked[token.Start:], strings.Repeat(" ", token.End-token.Start))
		}
	}
	return string(blanked)
}

func (f *File) fault(at model.Span, problem, remedy string) {
	f.Diagnostics = append(f.Diagnostics, model.Diagnostic{Span: at, Severity: model.Error, Code: Code, Problem: problem, Remedy: remedy})
}

func (r *reader) statements(start, end int, off bool) {
	r.Parser = expr.NewParser(r.text, start, end, expr.Dialect{Operand: r.operand, Relations: []string{subset, superset}})
	for r.Token.Kind != expr.End && len(r.file.Diagnostics) < maxFaults {
		s, from := &Statement{Off: off}, r.Token.Start
		keep := r.statement(s)
		r.close()
		fault, faulty := r.Fault()
		if faulty {
			r.skipRest(from)
		}
		s.Span, s.Text = r.since(from), r.text[from:r.Last.End]
		r.file.Statements = append(r.file.Statements, s)
		if invalid, bad := r.invalid(s.Span); bad {
			fault, faulty = invalid, true
		}
		if faulty {
			fault.Span = r.locator.Span(fault.Span.Start, fault.Span.End)
			r.file.Diagnostics = append(r.file.Diagnostics, fault)
		} else {
			keep()
		}
	}
}

func (r *reader) invalid(at model.Span) (model.Diagnostic, bool) {
	d, bad := file.Invalid(r.text[at.Start:at.End], model.Span{End: at.End - at.Start})
	d.Span.Start, d.Span.End = d.Span.Start+at.Start, d.Span.End+at.Start
	return d, bad
}

// statement reads up to the semicolon, and returns what adds the result to the file.
func (r *reader) statement(s *Statement) (keep func()) {
	f := r.file
	if r.Is("/") || r.Is("-") {
		r.Fail("expected a statement, found "+r.raw(), "a comment starts with #")
	}
	s.Kind = choose(r, "a statement", kinds...)
	r.anchored = s.Kind == AnchorKind
	switch s.Kind {
	case RunKind:
		run := r.command()
		return func() { f.Run = run }
	case OutputKind:
		output := r.output()
		return func() { f.Output = output }
	case CaseKind:
		c := r.caseOf(s)
		return func() { f.Cases = append(f.Cases, c) }
	case AnchorKind, RelationKind:
		check := r.check(s)
		return func() { f.Checks = append(f.Checks, check) }
	case MutantKind:
		s.Name = r.name("the mutant")
		r.expect(":", "MUTANT name: RUN \"./program\" \"--bug\";")
		r.expect("RUN", "MUTANT name: RUN \"./program\" \"--bug\";")
		mutant := &Mutant{s, r.command()}
		return func() { f.Mutants = append(f.Mutants, mutant) }
	}
	return nil
}

// close reads the semicolon.
func (r *reader) close() {
	if r.atNextStatement() {
		r.failAtLast("the closing ; is missing", "add it here")
	}
	r.Expect(";")
}

func (r *reader) atNextStatement() bool {
	return r.Token.Kind == expr.End || r.Token.FirstOnLine && slices.ContainsFunc(kinds, func(k Kind) bool { return strings.EqualFold(r.raw(), string(k)) })
}

// skipRest goes past a faulty statement: to its semicolon, or to the start of another.
func (r *reader) skipRest(from int) {
	for r.Token.Start == from || r.text[r.Last.Start:r.Last.End] != ";" && !r.atNextStatement() {
		r.Next()
	}
}

// review finds what is wrong between statements.
func (f *File) review() {
	first := map[Statement]*Statement{}
	for _, s := range f.Statements {
		key := Statement{Kind: s.Kind, Name: model.Fold(s.Name)}
		if s.Off || s.Kind == "" || s.Kind == AnchorKind {
			continue
		}
		if earlier := first[key]; earlier != nil {
			f.fault(s.Span, fmt.Sprintf("line %d already has %s", earlier.Span.Line, strings.TrimSpace(string(s.Kind)+" "+s.Name)), "rename or remove one of them")
		}
		first[key] = s
	}
	for _, check := range f.Checks {
		if len(f.Diagnostics) >= maxFaults {
			break
		}
		if check.Kind == AnchorKind && first[Statement{Kind: CaseKind, Name: model.Fold(check.Name)}] == nil {
			f.fault(check.Span, "no case that is switched on is named "+check.Name, Suggest(check.Name, f.names(CaseKind), "add it with CASE"))
		}
	}
	f.reviewFields(first[Statement{Kind: OutputKind}] != nil)
	if len(f.Diagnostics) == 0 {
		f.reviewWhole()
	}
	f.Run.Timeout = cmp.Or(f.Run.Timeout, DefaultTimeout)
	slices.SortStableFunc(f.Diagnostics, func(a, b model.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

func (f *File) reviewWhole() {
	switch {
	case f.Run.Args == nil:
		f.fault(model.Span{}, "no program is named", `add a line such as RUN "./program" {input};`)
	case f.Cases == nil:
		f.fault(model.Span{}, "there is no case to run", `add a line such as CASE small FROM "small.tsv";`)
	case f.Checks == nil:
		f.fault(model.Span{}, "no anchor or relation is switched on", "add a line such as RELATION order: PERMUTE ROWS THEN SAME;")
	}
}

// reviewFields checks the outputs that the file names, where OUTPUT lists them all.
func (f *File) reviewFields(declared bool) {
	fields := f.Output.fields()
	if declared && !f.Output.sound {
		return // its own fault is the one to mend
	}
	for _, name := range f.namedFields() {
		if fields == nil || Index(fields, name.Text) >= 0 || len(f.Diagnostics) >= maxFaults {
			continue
		}
		problem := "the output has no field " + expr.Bracket(name.Text)
		if !declared {
			f.fault(name.Span, problem, "with no OUTPUT line it is one text, [output]; add one such as OUTPUT JSON; or OUTPUT NUMBER "+expr.Bracket(name.Text)+";")
			return
		}
		f.fault(name.Span, problem, Suggest(name.Text, fields, "")+" OUTPUT names the fields")
	}
}

// namedFields lists each mention of a field of the output.
func (f *File) namedFields() []Word {
	words := slices.Concat(f.Output.Unordered, f.Output.Ignored)
	for _, check := range f.Checks {
		if words = append(words, check.Then.outputs...); check.If != nil {
			words = append(words, check.If.outputs...)
		}
	}
	return words
}

func (f *File) names(kind Kind) []string {
	var names []string
	for _, s := range f.Statements {
		if s.Kind == kind && !s.Off && s.Name != "" {
			names = append(names, s.Name)
		}
	}
	return names
}

// Index finds a name, in another letter case if need be; -1 if it is absent.
func Index(names []string, name string) int { return (&model.Table{Header: names}).Column(name) }

// Suggest words the nearest of the candidates as a remedy, or gives the other remedy if there is none.
func Suggest(name string, candidates []string, otherwise string) string {
	if nearest, ok := model.Nearest(name, candidates); ok {
		return "did you mean " + nearest + "?"
	}
	return otherwise
}
