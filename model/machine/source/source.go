package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/sketch"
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

	pick      int
	sheetName string
	diagram   *uml.Diagram
	sketch    *sketch.Sketch
	sheet     *table.Sheet
	table     *statetable.Table
}

// Read reads a machine. Where the file has several diagrams, pick counts them
// from 1; with 0 it takes the first and warns.
func Read(name, content string, pick int) *File { return ReadPart(name, content, pick, "") }

// ReadPart is Read with the name of a workbook's sheet; with none, it looks for the state table.
func ReadPart(name, content string, pick int, sheet string) *File {
	f := &File{Name: name, Content: content, pick: pick, sheetName: sheet}
	if chart := f.readChart(); f.Diagnostics.Err() == nil {
		m, found := chart.Flatten()
		// A table starts in its first state unless it marks another.
		found = slices.DeleteFunc(found,
			func(d model.Diagnostic) bool { return f.table != nil && d.Code == machine.ImpliedStart })
		for i := range found {
			if f.sketch != nil && found[i].Code == machine.ImpliedStart {
				found[i].Remedy = "to choose the start, draw an arrow to it from a node named start"
			}
		}
		f.Diagnostics = append(f.Diagnostics, found...)
		if m != nil {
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
		return f.refuse(fmt.Sprintf("the file is over the limit of %d MB for a machine", MaxSize>>20),
			"split it into several machines")
	}
	blocks := uml.Find(f.Content)
	if len(blocks) == 0 {
		if graphs := f.graphs(); graphs != nil {
			return f.readGraph(graphs)
		}
	}
	switch _, isDiagram := dialectOf(f.Name); {
	case f.pick < 0 || f.pick > max(len(blocks), 1):
		return f.refuse(fmt.Sprintf("there is no diagram %d: the file has %s", f.pick,
			model.Plural(len(blocks), "state diagram")), "count from 1")
	case len(blocks) == 0 && (isDiagram || strings.Contains(f.Content, "```") || strings.Contains(f.Content, "-->")):
		if chart := f.readTable(); chart != nil && !isDiagram {
			return chart
		}
		f.Diagnostics = nil
		return f.refuse("there is no state diagram here",
			"begin one with stateDiagram-v2 or flowchart (Mermaid), @startuml (PlantUML) or digraph (DOT)")
	case len(blocks) == 0:
		return f.readTable()
	}
	f.diagram, f.Diagnostics = uml.Parse(f.Content, blocks[max(f.pick, 1)-1])
	if len(blocks) > 1 && f.pick == 0 {
		second := model.Span{Line: 1 + strings.Count(f.Content[:blocks[1].Start], "\n")}
		f.Diagnostics = append(f.Diagnostics, machine.Caution(second, "several-diagrams",
			fmt.Sprintf("the file has %d state diagrams, and only the first is read", len(blocks)),
			"pick another with --diagram N"))
	}
	return f.diagram.Chart
}

// graphs finds the DOT graphs and flowcharts. A state table on the same page outranks them.
func (f *File) graphs() []sketch.Place {
	places := sketch.Find(f.Content)
	if places == nil && isDOT(f.Name) {
		return []sketch.Place{sketch.WholeDOT(f.Content)}
	}
	if _, isTable := table.FormatOf(f.Name); places != nil && isTable {
		if sheet, err := readSheet(f.Name, f.Content, f.sheetName); err == nil && statetable.Recognize(&sheet.Table) {
			return nil
		}
	}
	return places
}

func (f *File) readGraph(places []sketch.Place) *machine.Chart {
	if f.pick < 0 || f.pick > len(places) {
		return f.refuse(fmt.Sprintf("there is no diagram %d: the file has %s", f.pick, model.Plural(len(places), "graph")),
			"count from 1")
	}
	f.sketch, f.Diagnostics = sketch.Read(f.Content, places[max(f.pick, 1)-1])
	if len(places) > 1 && f.pick == 0 {
		f.Diagnostics = append(f.Diagnostics, machine.Caution(model.Span{}, "several-diagrams",
			fmt.Sprintf("the file has %d graphs, and only the first is read", len(places)), "pick another with --diagram N"))
	}
	return f.sketch.Chart
}

// Errors lists the diagnostics that are not warnings.
func (f *File) Errors() model.Diagnostics {
	faults, _ := errors.AsType[model.Diagnostics](f.Diagnostics.Err())
	return faults
}

// Diagrams counts the file's state diagrams.
func (f *File) Diagrams() int { return cmp.Or(len(uml.Find(f.Content)), len(sketch.Find(f.Content))) }

// Reread reads new content as this file was read.
func (f *File) Reread(content string) *File { return ReadPart(f.Name, content, f.pick, f.sheetName) }

func readSheet(name, content, sheetName string) (*table.Sheet, error) {
	sheet, err := table.Read(name, []byte(content), table.Options{Sheet: sheetName})
	if err == nil && statetable.Recognize(&sheet.Table) {
		return sheet, nil
	}
	// The usual titles find the table on a later sheet, or below a wide heading.
	if titled,
		err := table.Read(name, []byte(content), table.Options{Sheet: sheetName, Columns: statetable.Titles()}); err == nil &&
		statetable.Recognize(&titled.Table) {
		return titled, nil
	}
	return sheet, err
}

func (f *File) readTable() *machine.Chart {
	var err error
	if f.sheet, err = readSheet(f.Name, f.Content, f.sheetName); err != nil {
		d := model.Diagnostic{Severity: model.Error, Problem: err.Error()}
		errors.As(err, &d)
		f.Diagnostics = model.Diagnostics{d}
		return nil
	}
	f.table, f.Diagnostics = statetable.Read(&f.sheet.Table)
	if f.table == nil {
		return nil
	}
	return f.table.Chart
}
