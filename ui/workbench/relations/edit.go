package relations

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const exampleRelation = "RELATION order: PERMUTE ROWS THEN SAME;"

// What the panes call their statements.
const (
	statementNoun = "statement"
	caseNoun      = "case"
	mutantNoun    = "mutant"
	checkNoun     = "check"
)

// editKeys are the same for each kind of statement.
func (m *Mode) editKeys(noun string, here func() (*relation.Statement, bool)) []workbench.Key {
	need := func() string {
		if _, ok := here(); !ok {
			return "there is no " + noun + " yet; a adds one"
		}
		return ""
	}
	on := func(act func(*relation.Statement)) func() {
		return func() {
			s, _ := here()
			act(s)
		}
	}
	label := func(words string) func() string { return func() string { return words } }
	switchLabel := func() string {
		if s, ok := here(); ok && s.Off {
			return "switch on"
		}
		return "switch off"
	}
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add " + noun, Label: label("add"), Footer: true, Run: func() { m.add(noun) },
			Help: "Type a " + noun + "; tab completes words and names."},
		{Keys: []string{"enter", "e"}, Name: "edit " + noun, Label: label("edit"), Footer: true, Disabled: need, Run: on(m.edit),
			Help: "Retype the " + noun + "."},
		{Keys: []string{"space"}, Name: "switch " + noun + " off or on", Label: switchLabel, Footer: true, Disabled: need, Run: on(m.switchOver),
			Help: "Leave the " + noun + " out of the runs. It stays in the file as a comment."},
		{Keys: []string{"d", "delete"}, Name: "delete " + noun, Label: label("delete"), Disabled: need, Run: on(m.delete),
			Help: "Delete the " + noun + "."},
	}
}

var hints = map[relation.Kind]string{
	relation.RunKind:      `Each argument in quotes of its own; {input} is the case's table, and {name} a setting: RUN "python3" "check.py" {input} TIMEOUT 5s;`,
	relation.OutputKind:   `JSON, NUMBER [name], LINES [name], TEXT or MATCH "pattern"; then perhaps UNORDERED [list], IGNORE [field], TOLERANCE 0.01 or EXIT 0, 1`,
	relation.CaseKind:     `For example: CASE small FROM "small.tsv" WITH [mode] = "fast"; or CASE rows FROM MODEL "shop.pict";`,
	relation.AnchorKind:   "A case and what its output must be, as in ANCHOR small THEN [total] = 12;",
	relation.RelationKind: "name: PERMUTE ROWS, RENAME, DROP ROW, ADD ROW, SET, VARY, STEP or TRANSFORM, THEN SAME or NEW [x] <= OLD [x]. Or: ANCHOR case THEN [x] = 12",
	relation.MutantKind:   "Change the command so that it runs a faulty variant. A good set of checks kills it.",
}

func (m *Mode) add(noun string) {
	kind := map[string]relation.Kind{caseNoun: relation.CaseKind, mutantNoun: relation.MutantKind, checkNoun: relation.RelationKind}[noun]
	runs := ofKinds(m.file(), relation.RunKind)
	if kind == "" {
		kind = relation.OutputKind
		if len(runs) == 0 {
			kind = relation.RunKind
		}
	}
	start := string(kind) + " "
	if kind == relation.MutantKind && len(runs) > 0 {
		start += fmt.Sprintf("bug%d: %s", len(m.mutants.all)+1, strings.TrimSuffix(verdict.OneLine(runs[0]), ";"))
	}
	m.ask("New "+noun, start, kind, func(text string) error {
		before := m.file()
		after, err := before.Add(text)
		if err != nil {
			return err
		}
		added := after.Statements[len(after.Statements)-1]
		for i, s := range before.Statements {
			if s.Span.Start != after.Statements[i].Span.Start || s.Text != after.Statements[i].Text {
				added = after.Statements[i]
				break
			}
		}
		m.change("add "+nameOf(added), after)
		m.shell.Focus(m.selectStatement(added))
		return nil
	})
}

func (m *Mode) edit(s *relation.Statement) {
	m.ask("Edit "+nameOf(s), verdict.OneLine(s), s.Kind, func(text string) error {
		after, err := m.file().Replace(s, text)
		if err == nil && text != verdict.OneLine(s) {
			m.change("edit "+nameOf(s), after)
		}
		return err
	})
}

func (m *Mode) switchOver(s *relation.Statement) {
	label := "switch off "
	if s.Off {
		label = "switch on "
	}
	m.change(label+nameOf(s), m.file().Switch(s))
}

func (m *Mode) delete(s *relation.Statement) {
	m.change("delete "+nameOf(s), m.file().Delete(s))
	m.shell.Say("Deleted " + nameOf(s) + "; u brings it back")
}

func nameOf(s *relation.Statement) string {
	return strings.TrimSpace("the " + cmp.Or(strings.ToLower(string(s.Kind)), statementNoun) + " " + s.Name)
}

func (m *Mode) ask(title, text string, kind relation.Kind, accept func(string) error) {
	inputs, outputs := m.knownNames()
	m.shell.Ask(workbench.Prompt{
		Title: title, Text: text, Hint: hints[kind], Highlight: highlight, Change: relation.CheckStatement, Accept: accept,
		Complete: func(text string, caret int) widget.Completion {
			start, options := relation.Complete(text, caret, inputs, outputs)
			return widget.Completion{Start: start, End: caret, Options: options}
		},
	})
}

func (m *Mode) knownNames() (inputs, outputs []string) {
	if m.plan != nil {
		inputs = m.plan.Names()
	}
	return inputs, m.file().Fields()
}

// selectStatement puts a cursor on a statement, and names its view.
func (m *Mode) selectStatement(s *relation.Statement) (view string) {
	if at := slices.Index(m.board.checks, s); at >= 0 {
		m.checks.Select(at)
		return checksView
	}
	for view, l := range m.lists() {
		if at := slices.Index(l.all, s); at >= 0 {
			l.Select(at)
			return view
		}
	}
	return programView
}
