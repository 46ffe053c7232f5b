package source

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/statetable"
	"pairlab/model/machine/uml"
	"pairlab/model/table"
)

// MaxSize is the most bytes in a machine's file: over 100 for each of machine.MaxTransitions.
const MaxSize = 32 << 20

// File is a machine's file, as read. It is never changed; an edit makes a new one.
type File struct {
	Name string
	// Content is the decoded text, or a workbook's bytes.
	Content string
	// Chart and Machine are nil if Diagnostics holds an error.
	Chart       *machine.Chart
	Machine     *machine.Machine
	Diagnostics model.Diagnostics

	pick    int
	diagram *uml.Diagram
	sheet   *table.Sheet
	table   *statetable.Table
}

// diagramExtensions are those that only diagrams have.
var diagramExtensions = map[string]uml.Dialect{
	".mmd": uml.Mermaid, ".mermaid": uml.Mermaid,
	".puml": uml.PlantUML, ".plantuml": uml.PlantUML, ".pu": uml.PlantUML, ".iuml": uml.PlantUML, ".wsd": uml.PlantUML,
}

func dialectOf(name string) (uml.Dialect, bool) {
	dialect, ok := diagramExtensions[strings.ToLower(filepath.Ext(name))]
	return dialect, ok
}

// Recognize reports whether a file holds a state machine, and not a model or a
// suite. It calls for the content only if the name does not say.
func Recognize(name string, content func() string) bool {
	if _, isDiagram := dialectOf(name); isDiagram || strings.EqualFold(filepath.Ext(name), ".pict") {
		return isDiagram
	}
	text := content()
	if len(text) > MaxSize {
		return false
	}
	if len(uml.Find(text)) > 0 {
		return true
	}
	if format, isTable := table.FormatOf(name); !isTable || !headMayBeMachine(name, format, text) {
		return false
	}
	sheet, err := readSheet(name, text)
	return err == nil && statetable.Recognize(&sheet.Table)
}

// headSize is as much of a long table as is read to tell that it is a suite.
const headSize = 64 << 10

func headMayBeMachine(name string, format table.Format, text string) bool {
	if len(text) <= headSize || format != table.TSV && format != table.CSV && format != table.Markdown {
		return true
	}
	// Where the cut spoils the table, only the whole can tell.
	head, err := readSheet(name, text[:strings.LastIndexByte(text[:headSize], '\n')+1])
	return err != nil || len(head.Rows) < 2 || statetable.MayBegin(&head.Table)
}

// Blank is the text of a machine that has no state yet, in the format that a name suggests.
func Blank(name string) string {
	dialect, _ := dialectOf(name)
	if dialect != uml.PlantUML {
		dialect = uml.Mermaid
	}
	return uml.Write(&machine.Machine{}, dialect)
}

// Read reads a machine. Where the file has several diagrams, pick counts them
// from 1; with 0 it takes the first and warns.
func Read(name, content string, pick int) *File {
	f := &File{Name: name, Content: content, pick: pick}
	if chart := f.readChart(); f.Diagnostics.Err() == nil {
		m, found := chart.Flatten()
		// A table starts in its first state unless it marks another.
		found = slices.DeleteFunc(found, func(d model.Diagnostic) bool { return f.table != nil && d.Code == machine.ImpliedStart })
		if f.Diagnostics = append(f.Diagnostics, found...); m != nil {
			f.Chart, f.Machine = chart, m
		}
	}
	f.Diagnostics = f.Diagnostics.In(name)
	return f
}

func (f *File) refuse(problem, remedy string) *machine.Chart {
	f.Diagnostics = append(f.Diagnostics, machine.Refusal(model.Span{}, "not-a-machine", problem, remedy))
	return nil
}

func (f *File) readChart() *machine.Chart {
	if len(f.Content) > MaxSize {
		return f.refuse(fmt.Sprintf("the file is over the limit of %d MB for a machine", MaxSize>>20), "split it into several machines")
	}
	blocks := uml.Find(f.Content)
	switch _, isDiagram := dialectOf(f.Name); {
	case f.pick < 0 || f.pick > max(len(blocks), 1):
		return f.refuse(fmt.Sprintf("there is no diagram %d: the file has %s", f.pick, model.Plural(len(blocks), "state diagram")), "count from 1")
	case len(blocks) == 0 && (isDiagram || strings.Contains(f.Content, "```") || strings.Contains(f.Content, "-->")):
		if chart := f.readTable(); chart != nil && !isDiagram {
			return chart
		}
		f.Diagnostics = nil
		return f.refuse("there is no state diagram here", "begin one with stateDiagram-v2 (Mermaid) or @startuml (PlantUML)")
	case len(blocks) == 0:
		return f.readTable()
	}
	f.diagram, f.Diagnostics = uml.Parse(f.Content, blocks[max(f.pick, 1)-1])
	if len(blocks) > 1 && f.pick == 0 {
		second := model.Span{Line: 1 + strings.Count(f.Content[:blocks[1].Start], "\n")}
		f.Diagnostics = append(f.Diagnostics, machine.Caution(second, SeveralDiagrams,
			fmt.Sprintf("the file has %d state diagrams, and only the first is read", len(blocks)), "pick another with --diagram N"))
	}
	return f.diagram.Chart
}

// SeveralDiagrams is the warning that a file has more diagrams than the one read.
const SeveralDiagrams model.Code = "several-diagrams"

// Diagrams counts the file's state diagrams.
func (f *File) Diagrams() int { return len(uml.Find(f.Content)) }

// Suits reports whether the content, saved under another name, would be in the format that the name promises.
func (f *File) Suits(name string) bool {
	dialect, isDiagram := dialectOf(name)
	format, isTable := table.FormatOf(name)
	own, _ := table.FormatOf(f.Name)
	switch {
	case strings.EqualFold(filepath.Ext(name), filepath.Ext(f.Name)):
		return true
	case f.diagram == nil:
		return isTable && format == own
	case isDiagram:
		return dialect == f.diagram.Dialect
	}
	return !isTable && !strings.EqualFold(filepath.Ext(name), ".pict")
}

// HowToDecide tells what to write in this file to answer for an undecided cell.
func (f *File) HowToDecide(cell machine.Cell) string {
	if f.diagram == nil {
		return "give the next state, or - for ignored, or N/A for cannot happen"
	}
	line := func(verdict machine.Verdict) string {
		return f.diagram.Dialect.Decision(machine.Decision{State: f.Machine.States[cell.State].Name, Event: f.Machine.Events[cell.Event], Verdict: verdict})
	}
	return fmt.Sprintf(`draw the transition, or add the line "%s" or "%s"`, line(machine.Ignored), line(machine.Never))
}

// Reread reads new content as this file was read.
func (f *File) Reread(content string) *File { return Read(f.Name, content, f.pick) }

func readSheet(name, content string) (*table.Sheet, error) {
	sheet, err := table.Read(name, []byte(content), table.Options{})
	if err == nil && statetable.Recognize(&sheet.Table) {
		return sheet, nil
	}
	// The usual titles find the table on a later sheet, or below a wide heading.
	if titled, err := table.Read(name, []byte(content), table.Options{Columns: statetable.Titles()}); err == nil && statetable.Recognize(&titled.Table) {
		return titled, nil
	}
	return sheet, err
}

func (f *File) readTable() *machine.Chart {
	var err error
	if f.sheet, err = readSheet(f.Name, f.Content); err != nil {
		d := model.Diagnostic{Severity: model.Error, Problem: err.Error()}
		errors.As(err, &d)
		f.Diagnostics = model.Diagnostics{d}
		return nil
	}
	if f.table, f.Diagnostics = statetable.Read(&f.sheet.Table); f.table == nil {
		return nil
	}
	return f.table.Chart
}

// StateID turns a typed name into the ID of a state: one that exists, in any
// letter case, or else one that this file's format can hold.
func (f *File) StateID(name string) string {
	name = machine.OneLine(name)
	if name == machine.Terminal || f.Chart == nil || f.Chart.Node(name) != nil {
		return name
	}
	id := f.Spell(name)
	if i := slices.IndexFunc(f.Chart.Nodes, func(n machine.Node) bool { return model.Fold(n.ID) == model.Fold(id) }); i >= 0 {
		return f.Chart.Nodes[i].ID
	}
	return id
}

// Spell gives a new state's name as this file's format can hold it.
func (f *File) Spell(name string) string {
	if name = machine.OneLine(name); f.diagram != nil {
		return uml.Identifier(name)
	}
	return name
}

// Edit gives the file with an edit made, and only the edited lines changed. It
// refuses an edit after which the file could not be read, or would say something else.
func (f *File) Edit(edit machine.Edit) (*File, error) {
	if f.Chart == nil {
		return nil, f.Diagnostics.Err()
	}
	chart := f.Chart.Clone()
	if err := edit(chart); err != nil {
		return nil, err
	}
	content, err := f.rewrite(chart)
	if err != nil {
		return nil, err
	}
	edited := f.Reread(content)
	for _, d := range edited.Diagnostics {
		if d.Severity == model.Error {
			return nil, errors.New(d.Message())
		}
	}
	if meant, _ := chart.Flatten(); meant == nil || !slices.Equal(meant.Facts(), edited.Machine.Facts()) {
		return nil, errors.New("the file's format would read this edit as something else; spell it another way, or edit the text itself")
	}
	return edited, nil
}

func (f *File) rewrite(chart *machine.Chart) (string, error) {
	if f.diagram != nil {
		return f.diagram.Rewrite(chart), nil
	}
	data, err := f.sheet.Rewrite(f.table.Rewrite(chart))
	return string(data), err
}
