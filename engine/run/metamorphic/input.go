package metamorphic

import (
	"cmp"
	"crypto/sha256"
	"path/filepath"
	"slices"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/relation"
	"pairlab/model/table"
)

// Setting is a named value beside a table, or a cell of a model's row.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Input is all that one run is given. It is never changed in place.
type Input struct {
	Settings []Setting
	// Table is nil for an input of settings alone.
	Table *model.Table
	// Origins gives the row of the case that each row came from, or was made from.
	Origins []int
	// Data is the table as the program gets it, in a file with this Extension.
	Data      []byte
	Extension string

	write table.Variant
	// digest is that of Data, which is too long to hash for each call.
	digest fingerprint
}

// NoRow is the row of a change that is about none.
const NoRow = -1

// ReadInput makes an input that gives the program exactly these bytes.
func ReadInput(name string, data []byte, encoding file.Encoding) (Input, error) {
	sheet, err := table.Read(name, data, table.Options{Encoding: encoding})
	if err != nil {
		return Input{}, err
	}
	extension := cmp.Or(filepath.Ext(name), sheet.Format.Extension())
	return Input{Table: &sheet.Table, Origins: upTo(len(sheet.Rows)), Data: data, Extension: extension,
		write: sheet.Variants(data), digest: sha256.Sum256(data)}, nil
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Rows is the size of the table; 0 if there is none.
func (in Input) Rows() int { return len(in.Origins) }

func (in Input) withRows(rows [][]string, origins []int) (_ Input, err error) {
	in.Table, in.Origins = &model.Table{Header: in.Table.Header, Rows: rows}, origins
	in.Data, err = in.write(in.Table, origins)
	in.digest = sha256.Sum256(in.Data)
	return in, err
}

// pick keeps the rows at the given positions, in that order.
func (in Input) pick(positions []int) (Input, error) {
	rows, origins := make([][]string, len(positions)), make([]int, len(positions))
	for i, at := range positions {
		rows[i], origins[i] = in.Table.Rows[at], in.Origins[at]
	}
	return in.withRows(rows, origins)
}

func (in Input) settingNames() []string {
	names := make([]string, len(in.Settings))
	for i, s := range in.Settings {
		names[i] = s.Name
	}
	return names
}

func (in Input) settingValues() []string {
	values := make([]string, len(in.Settings))
	for i, s := range in.Settings {
		values[i] = s.Value
	}
	return values
}

// setting and column give -1 for a name that the input lacks.
func (in Input) setting(name string) int { return relation.Index(in.settingNames(), name) }

func (in Input) column(name string) int {
	if in.Table == nil {
		return -1
	}
	return in.Table.Column(name)
}

func (in Input) has(name string) bool { return in.setting(name) >= 0 || in.column(name) >= 0 }

// with gives a setting a value, adding the setting if need be.
func (in Input) with(name, value string) Input {
	in.Settings = slices.Clone(in.Settings)
	if at := in.setting(name); at >= 0 {
		in.Settings[at].Value = value
	} else {
		in.Settings = append(in.Settings, Setting{name, value})
	}
	return in
}

// lookUp is what a bare [name] means: a setting, else a cell of the row that a
// change is about, else a whole column.
func (in Input) lookUp(name string, row int) (relation.Value, bool) {
	if at := in.setting(name); at >= 0 {
		return relation.Cell(in.Settings[at].Value), true
	}
	switch column := in.column(name); {
	case column < 0:
		return relation.Value{}, false
	case row >= 0 && row < in.Rows():
		return relation.Cell(in.Table.Rows[row][column]), true
	default:
		return relation.Column(in.Table.Cells(column)), true
	}
}
