package load

import (
	"pairlab/model/machine/source"
	"pairlab/model/machine/statetable"
)

// format is one kind of file that can be recognised.
type format struct {
	// name fits after "this is".
	name string
	kind Kind
	// matches is asked only if no format before it in the list has matched.
	matches func(*File) bool
	// model reads a format of the kind Factors.
	model func(*File) (*Model, error)
	// advice follows a refusal. FILE stands for the file's name.
	advice string
}

// formats lists the formats in the order in which they are tried. The last matches anything.
var formats = []*format{
	relationsFormat,
	actsFormat,
	workflowFormat,
	scxmlFormat,
	machineFormat,
	xmlFormat,
	dimacsFormat,
	graphFormat,
	yamlFormat,
	pdfFormat,
	tableFormat,
	binaryFormat,
	jsonFormat,
	codeFormat,
	pictFormat,
	unnamedTableFormat,
	textFormat,
}

var relationsFormat = &format{
	name: "a file of relations", kind: Relations,
	matches: func(f *File) bool { return f.hasExtension(".rel") },
	advice:  "pairlab relate FILE checks them",
}

var machineFormat = &format{
	name: "a state machine", kind: Machine,
	matches: (*File).isMachine,
	advice:  "pairlab tour FILE writes its tests",
}

func (f *File) isMachine() bool {
	// A large workbook is slow to read, so its one sheet is read once for both purposes.
	const large = 64 << 10
	if f.isWorkbook() && len(f.Data) > large {
		if sheet, err := f.plainTable(); err == nil && sheet.Name == "" && !statetable.MayBegin(&sheet.Table) {
			return false
		}
	}
	return source.Recognize(f.Name, func() string { return f.Text.Content })
}
