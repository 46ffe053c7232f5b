package relation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// review finds what is wrong between statements.
func (f *File) review() {
	first := map[Statement]*Statement{}
	for _, s := range f.Statements {
		key := Statement{Kind: s.Kind, Name: model.Fold(s.Name)}
		if s.Off || s.Kind == "" || s.Kind == AnchorKind {
			continue
		}
		if earlier := first[key]; earlier != nil {
			f.fault(s.Span, fmt.Sprintf("line %d already has %s", earlier.Span.Line,
				strings.TrimSpace(string(s.Kind)+" "+s.Name)), "rename or remove one of them")
		}
		first[key] = s
	}
	for _, check := range f.Checks {
		if len(f.Diagnostics) >= maxFaults {
			break
		}
		if check.Kind == AnchorKind && first[Statement{Kind: CaseKind, Name: model.Fold(check.Name)}] == nil {
			f.fault(check.Span, "no case that is turned on is named "+check.Name,
				Suggest(check.Name, f.names(CaseKind), "add it with CASE"))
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
		f.fault(model.Span{}, "no anchor or relation is turned on", "add a line such as RELATION order: PERMUTE ROWS THEN SAME;")
	}
}

// reviewFields checks the outputs that the file names, where OUTPUT lists them all.
func (f *File) reviewFields(declared bool) {
	fields := f.Output.fields()
	if declared && !f.Output.sound {
		return // its own fault is the one to fix
	}
	for _, name := range f.namedFields() {
		if fields == nil || Index(fields, name.Text) >= 0 || len(f.Diagnostics) >= maxFaults {
			continue
		}
		problem := "the output has no field " + expr.Bracket(name.Text)
		if !declared {
			f.fault(name.Span, problem, "with no OUTPUT line it is one text, [output]; add one such as OUTPUT JSON; "+
				"or OUTPUT NUMBER "+expr.Bracket(name.Text)+";")
			return
		}
		f.fault(name.Span, problem, Alternatives(name.Text, fields))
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
