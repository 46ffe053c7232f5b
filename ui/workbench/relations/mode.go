package relations

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/document/history"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// The views.
const (
	programView = "Program"
	casesView   = "Cases"
	mutantsView = "Mutants"
	checksView  = "Checks"
	exampleView = "Counterexample"
	dataView    = "Data"
	fileView    = "File"
)

// state is all that undo restores.
type state struct {
	file *relation.File
	seed uint64
}

// Mode is an open .rel file in the workbench.
type Mode struct {
	*files.Actions
	shell   *workbench.Shell
	text    *files.Text
	history *history.History[state]
	// sample holds the tables and models of a file that is not on the disk.
	sample fs.FS

	// loaded is the state and folder that plan and faults are, or will be, of.
	loaded state
	folder string
	// plan is nil while the cases are being read, and if the file has faults.
	plan   *metamorphic.Plan
	faults model.Diagnostics

	runs  runs
	board board

	program, cases, mutants statements
	checks                  widget.Grid
	example, data, source   widget.Pager
	// leader is the last view to have had the focus that pane 5 follows.
	leader  string
	shown   selection
	listing listing
}

// Claims reports whether a source is a .rel file.
func Claims(source workbench.Source) bool {
	return strings.EqualFold(filepath.Ext(source.Paths[0]), ".rel")
}

// Open is the workbench.Opener for a .rel file, which need not be there yet.
func Open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	if source.FS == nil && len(source.Paths) > 1 {
		return nil, errors.New("a .rel file names its own tables; open it alone")
	}
	text, isNew, err := files.ReadOrStart(source)
	if isNew {
		shell.Say(source.Paths[0] + " is new. a names the program, and s saves the file.")
	}
	if err != nil {
		return nil, err
	}
	m := &Mode{shell: shell, history: history.New(state{file: relation.Parse(text.Saved.Content)}), sample: sampleFolder(source), leader: checksView}
	m.runs.encoding = source.Encoding
	m.program.kinds = []relation.Kind{relation.RunKind, relation.OutputKind, ""}
	m.cases.kinds, m.mutants.kinds = []relation.Kind{relation.CaseKind}, []relation.Kind{relation.MutantKind}
	m.text = &files.Text{
		File: text, Noun: "relations", Content: func() string { return m.file().Text },
		Replace: func(label, content string) { m.change(label, relation.Parse(content)) },
	}
	m.Actions = files.New(shell, m.text, m.exports()...)
	m.follow()
	return m, nil
}

// lists gives the list of statements in each view that has one.
func (m *Mode) lists() map[string]*statements {
	return map[string]*statements{programView: &m.program, casesView: &m.cases, mutantsView: &m.mutants}
}

func (m *Mode) file() *relation.File { return m.history.Now().file }

func (m *Mode) change(label string, f *relation.File) {
	m.history.Do(label, state{f, m.history.Now().seed})
	m.follow()
}

// Undo implements workbench.Mode.
func (m *Mode) Undo() (what string, ok bool) {
	defer m.follow()
	return m.history.Undo()
}

// Redo implements workbench.Mode.
func (m *Mode) Redo() (what string, ok bool) {
	defer m.follow()
	return m.history.Redo()
}

// FirstView implements workbench.Starter: a faulty file starts where the work is.
func (m *Mode) FirstView() string {
	if len(m.faults) > 0 {
		return m.selectProblem(m.faults[0])
	}
	return checksView
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	m.Actions.Observe()
	m.unpackSample()
	m.follow()
	m.followFocus()
}

// follow brings what is derived from the file up to date.
func (m *Mode) follow() {
	now, place := m.history.Now(), m.place()
	if now == m.loaded && place.Folder == m.folder {
		return
	}
	m.loaded, m.folder, m.plan, m.faults = now, place.Folder, nil, now.file.Diagnostics
	for _, list := range m.lists() {
		list.take(now.file)
	}
	m.arrange()
	m.load(func() {})
}

// load reads the cases, which may mean generating a suite, and then calls ready if they are sound.
func (m *Mode) load(ready func()) {
	now, place := m.history.Now(), m.place()
	m.shell.Start("read the cases", func(ctx context.Context, _ *workbench.Job) func() {
		plan, err := metamorphic.Load(ctx, now.file, place, now.seed)
		return func() {
			m.plan = plan
			if err != nil {
				m.faults, _ = errors.AsType[model.Diagnostics](err)
				return
			}
			m.faults = nil
			ready()
		}
	})
}

// followFocus turns pane 5 to what answers the pane that the user has gone to.
func (m *Mode) followFocus() {
	answers := map[string]string{programView: fileView, casesView: dataView, mutantsView: exampleView, checksView: exampleView}
	if view := m.shell.Focused(); answers[view] != "" && view != m.leader {
		m.leader = view
		m.shell.Reveal(answers[view])
	}
	if now := m.selection(); now != m.shown {
		m.shown = now
		m.example.Select(0)
		m.data.Select(0)
	}
}

// Panes implements workbench.Mode.
func (m *Mode) Panes() [workbench.PaneCount]workbench.Pane {
	return [...]workbench.Pane{
		{m.listView(programView, &m.program, statementNoun, m.programItem, `a names the program, e.g. RUN "./program" {input};`)},
		{m.listView(casesView, &m.cases, caseNoun, m.caseItem, `a adds a case, e.g. CASE small FROM "small.tsv";`)},
		{m.listView(mutantsView, &m.mutants, mutantNoun, m.mutantItem, "a adds a faulty variant, to see which check would catch it.")},
		{{
			Name: checksView, Title: m.offCount, Draw: m.drawChecks, Cursor: &m.checks, Lines: func() int { return max(len(m.board.checks), 2) + 1 },
			Text: func(i int) string { return m.board.checks[i].Text },
			Keys: m.editKeys(checkNoun, m.checkHere),
		}},
		{
			{Name: exampleView, Draw: m.drawExample, Cursor: &m.example},
			{Name: dataView, Draw: m.drawData, Cursor: &m.data},
			{Name: fileView, Draw: m.drawFile, Cursor: &m.source},
		},
	}
}

// Keys implements workbench.Mode.
func (m *Mode) Keys() []workbench.Key {
	return slices.Concat(m.runKeys(), []workbench.Key{
		{Keys: []string{"w"}, Name: "why", Footer: true, Disabled: m.needCheck, Run: m.explain,
			Help: "Show the verdict under the cursor in full: its counts, and both inputs and outputs."},
		{Keys: []string{"!"}, Name: "problems", Footer: true, Disabled: m.needProblem, Run: m.pickProblem,
			Help: "List the file's errors and warnings, and go to one."},
	}, m.fileKeys())
}
