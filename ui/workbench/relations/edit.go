package relations

import (
	"strings"

	"pairlab/model/relation"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/report/verdict"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// editor has the keys that are the same for each kind of statement.
type editor struct {
	*scene
	noun string
	// start gives the beginning of a new statement, and here the one under the cursor.
	start func() string
	here  func() (*relation.Statement, bool)
}

func (e *editor) Keys() []workbench.Key {
	noun, here := e.noun, e.here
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
			return "turn on"
		}
		return "turn off"
	}
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add " + noun, Label: label("add"), Footer: true, Run: e.add,
			Help: "Type a " + noun + "; tab completes words and names."},
		{Keys: []string{"enter", "e"}, Name: "edit " + noun, Label: label("edit"), Footer: true, Disabled: need, Run: on(e.edit),
			Help: "Retype the " + noun + "."},
		{Keys: []string{"space"}, Name: "turn " + noun + " off or on", Label: switchLabel, Footer: true, Disabled: need,
			Run: on(e.doc.Switch), Help: "Leave the " + noun + " out of the runs. It stays in the file as a comment."},
		{Keys: []string{"d", "delete"}, Name: "delete " + noun, Label: label("delete"), Disabled: need, Run: on(e.delete),
			Help: "Delete the " + noun + "."},
	}
}

var hints = map[relation.Kind]string{
	relation.RunKind: `The program and its arguments; {input} is the case's table, and {name} a setting: ` +
		`RUN "python3" "check.py" {input} TIMEOUT 5s;`,
	relation.OutputKind: `JSON, NUMBER [name], LINES [name], TEXT or MATCH "pattern"; ` +
		`then perhaps UNORDERED [list], IGNORE [field], TOLERANCE 0.01 or EXIT 0, 1`,
	relation.CaseKind:   `For example: CASE small FROM small.tsv WITH mode = fast; or CASE rows FROM MODEL shop.pict;`,
	relation.AnchorKind: "A case and what its output must be, as in ANCHOR small THEN total = 12;",
	relation.RelationKind: "name: PERMUTE ROWS, RENAME, DROP ROW, ADD ROW, SET, VARY, STEP or TRANSFORM, " +
		"THEN SAME or NEW x <= OLD x. Or: ANCHOR small THEN x = 12",
	relation.MutantKind: "Change the command so that it runs a faulty variant. A good set of checks kills it.",
}

func (e *editor) add() {
	kind, _, _ := strings.Cut(e.start(), " ")
	e.ask("New "+e.noun, e.start(), relation.Kind(kind), func(text string) error {
		added, err := e.doc.Add(text)
		if err == nil {
			e.shell.Focus(e.selectStatement(added))
		}
		return err
	})
}

func (e *editor) edit(s *relation.Statement) {
	e.ask("Edit "+relationdoc.NameOf(s), verdict.OneLine(s), s.Kind, func(text string) error {
		if text == verdict.OneLine(s) {
			return nil
		}
		return e.doc.Replace(s, text)
	})
}

func (e *editor) delete(s *relation.Statement) {
	e.doc.Delete(s)
	e.shell.Say("Deleted " + relationdoc.NameOf(s) + "; u brings it back")
}

// ask shows no error for a statement that is only unfinished, until Enter.
func (e *editor) ask(title, text string, kind relation.Kind, accept func(string) error) {
	inputs, outputs := e.doc.Names()
	e.shell.Ask(workbench.Prompt{
		Title: title, Text: text, Hint: hints[kind], Highlight: highlight,
		Change: func(text string) error {
			if typed := relation.Type(text, inputs, outputs); !typed.Unfinished {
				return typed.Err
			}
			return nil
		},
		Accept: func(text string) error {
			typed := relation.Type(text, inputs, outputs)
			if typed.Err != nil {
				return typed.Err
			}
			return accept(typed.Text)
		},
		Complete: func(text string, caret int) widget.Completion {
			start, options := relation.Complete(text, caret, inputs, outputs)
			return widget.Completion{Start: start, End: caret, Options: options}
		},
	})
}
