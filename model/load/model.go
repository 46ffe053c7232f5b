package load

import (
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/table"
	"pairlab/model/workflow"
)

// Model is a model of factors, from a file in any format.
type Model struct {
	// Source is the model as PICT text. Only a PICT file's may hold errors.
	*pict.Source
	// Name is what diagnostics call the file.
	Name string
	// Imported says that the file is not PICT, so Source must never be saved over it.
	Imported bool
	// Inferred says that the model was taken from a table's columns.
	Inferred bool
	// Suite is the file's own suite, as its tests or its rows; nil if it has none.
	Suite *table.Sheet
	// Kept holds the rows that the file asks every new suite to keep; nil if there are none.
	Kept *model.Table
	// Matrix is nil unless the file is a workflow. It knows the types of the values, and the extra keys of each job.
	Matrix *workflow.Matrix
	// Warnings are about what the import left out.
	Warnings model.Diagnostics
}

// Model reads the file as a model. A table gives the model that its columns list.
func (f *File) Model() (*Model, error) {
	read := f.format().model
	if f.Kind() == Table {
		read = (*File).inferModel
	} else if read == nil {
		return nil, f.Refusal("a model")
	}
	m, err := read(f)
	if faults := model.DiagnosticsOf(err); faults != nil {
		return nil, faults.In(f.Name)
	} else if err != nil {
		return nil, err
	}
	if m.Name == "" {
		m.Name = f.Name
	}
	m.Warnings = m.Warnings.In(f.Name)
	return m, nil
}

// ModelWithSuite reads a file that is given alone as a suite: a table, or a model with tests of its own.
func (f *File) ModelWithSuite() (*Model, error) {
	if f.Kind() != Table && f.Kind() != Factors {
		return nil, f.Refusal("a suite")
	}
	return f.asSuite().Model()
}
