package source

import (
	"path/filepath"
	"strings"

	"pairlab/model/machine/sketch"
	"pairlab/model/machine/statetable"
	"pairlab/model/machine/uml"
	"pairlab/model/table"
)

// diagramExtensions are those that only diagrams have.
var diagramExtensions = map[string]uml.Dialect{
	".mmd": uml.Mermaid, ".mermaid": uml.Mermaid,
	".puml": uml.PlantUML, ".plantuml": uml.PlantUML, ".pu": uml.PlantUML, ".iuml": uml.PlantUML, ".wsd": uml.PlantUML,
}

func dialectOf(name string) (uml.Dialect, bool) {
	dialect, ok := diagramExtensions[strings.ToLower(filepath.Ext(name))]
	return dialect, ok
}

func isDOT(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".dot" || extension == ".gv"
}

// Recognize reports whether a file holds a state machine, and not a model or a
// suite. It calls for the content only if the name does not say.
func Recognize(name string, content func() string) bool {
	if _, isDiagram := dialectOf(name); isDiagram || isDOT(name) {
		return true
	} else if strings.EqualFold(filepath.Ext(name), ".pict") {
		return false
	}
	text := content()
	if len(text) > MaxSize {
		return false
	}
	if len(uml.Find(text)) > 0 {
		return true
	}
	drawn := len(sketch.Find(text)) > 0
	if format, isTable := table.FormatOf(name); !isTable || !headMayBeMachine(name, format, text) {
		return drawn && !isTable
	}
	// A page with a suite stays a suite, whatever is drawn beside it.
	sheet, err := readSheet(name, text, "")
	return err == nil && statetable.Recognize(&sheet.Table) || drawn && err != nil
}

// headSize is as much of a long table as is read to tell that it is a suite.
const headSize = 64 << 10

func headMayBeMachine(name string, format table.Format, text string) bool {
	if len(text) <= headSize || format != table.TSV && format != table.CSV && format != table.Markdown {
		return true
	}
	// Where the cut spoils the table, only the whole can tell.
	head, err := readSheet(name, text[:strings.LastIndexByte(text[:headSize], '\n')+1], "")
	return err != nil || len(head.Rows) < 2 || statetable.MayBegin(&head.Table)
}

// Suits reports whether the content, saved under another name, would be in the format that the name promises.
func (f *File) Suits(name string) bool {
	dialect, isDiagram := dialectOf(name)
	format, isTable := table.FormatOf(name)
	own, _ := table.FormatOf(f.Name)
	switch {
	case strings.EqualFold(filepath.Ext(name), filepath.Ext(f.Name)):
		return true
	case f.sketch != nil:
		return isDOT(name) && isDOT(f.Name) || dialect == uml.Mermaid && !isDOT(f.Name)
	case f.diagram == nil:
		return isTable && format == own
	case isDiagram:
		return dialect == f.diagram.Dialect
	}
	return !isTable && !strings.EqualFold(filepath.Ext(name), ".pict")
}
