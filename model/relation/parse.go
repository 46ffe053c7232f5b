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
		f.fault(model.Span{}, fmt.Sprintf("the file is over the limit of %d MiB", MaxSize>>20),
			"keep tables in files of their own, and split the rest")
		return f
	}
	if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		f.fault(model.Span{}, "the lines end with a carriage return alone, as on an old Mac",
			"save the file with Unix or Windows line ends")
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
		if indent, _, marked := strings.Cut(line, model.OffMark); marked && strings.TrimSpace(indent) == "" {
			copy(blanked[at+len(indent):], strings.Repeat(" ", len(model.OffMark)))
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
	return r.Token.Kind == expr.End || r.Token.FirstOnLine && slices.ContainsFunc(kinds, func(k Kind) bool {
		return strings.EqualFold(r.raw(), string(k))
	})
}

// skipRest goes past a faulty statement: to its semicolon, or to the start of another.
func (r *reader) skipRest(from int) {
	for r.Token.Start == from || r.text[r.Last.Start:r.Last.End] != ";" && !r.atNextStatement() {
		r.Next()
	}
}

// Index finds a name, in another letter case if need be; -1 if it is absent.
func Index(names []string, name string) int { return (&model.Table{Header: names}).Column(name) }
