package engine

import (
	"bytes"
	"encoding/binary"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Export is an audit in plain numbers. With it another program, such as a report's script,
// can count the coverage of any of the rows, and needs to know nothing of rules.
//
// A scope is a set of factors whose tuples are counted. Tuples are numbered scope by scope,
// with the last factor changing fastest. A set of numbers is bytes, lowest bit first.
type Export struct {
	// Sizes is the number of values of each factor.
	Sizes []int `json:"sizes"`
	// Scopes is nil where they are all sets of Width factors, in dictionary order.
	Scopes [][]model.FactorID `json:"scopes"`
	Width  int                `json:"width"`
	// Rows is nil at each row that counts for nothing.
	Rows []*ExportedRow `json:"rows"`
	// Missing and Impossible are sets of tuples.
	Missing    []byte `json:"missing"`
	Impossible []byte `json:"impossible"`
}

// ExportedRow is a row as the audit counts it.
type ExportedRow struct {
	Values model.Row `json:"values"`
	// Skipped is the set of scopes in which the row covers nothing, for a blank cell or a negative value.
	Skipped []byte `json:"skipped"`
}

// Work is the number of steps that counting the audit's rows again takes.
func (a *Audit) Work() int64 {
	return int64(a.Problem.Space.Index.Scopes()) * int64(max(len(a.Rows), 1))
}

// Export spells the audit out, in time and room that grow with Work and with the number of tuples.
func (a *Audit) Export() Export {
	index := a.Problem.Space.Index
	width, uniform := index.Uniform()
	e := Export{
		Sizes: index.Sizes(), Width: width, Rows: make([]*ExportedRow, len(a.Rows)),
		Missing: bytesOf(a.missing), Impossible: bytesOf(a.Problem.Space.Excluded),
	}
	for s := coverage.ScopeID(0); !uniform && int(s) < index.Scopes(); s++ {
		e.Scopes = append(e.Scopes, index.Scope(s))
	}
	for row, values := range a.inner {
		if values == nil {
			continue
		}
		skipped := coverage.NewBits(index.Scopes())
		for s := range index.Scopes() {
			if a.countedIn(coverage.ScopeID(s), row) < 0 {
				skipped.Set(s)
			}
		}
		e.Rows[row] = &ExportedRow{values, bytesOf(skipped)}
	}
	return e
}

func bytesOf(set coverage.Bits) []byte {
	data := make([]byte, 0, 8*len(set))
	for _, word := range set {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return bytes.TrimRight(data, "\x00")
}
