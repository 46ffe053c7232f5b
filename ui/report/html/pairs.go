package html

import (
	"slices"

	"pairlab/engine"
	"pairlab/model"
)

// pairData is what the page's script needs to count pairs again as rows are
// removed. The engine has decided all that takes rules; the script only adds up.
type pairData struct {
	// Factors are the inputs.
	Factors []factorData `json:"factors"`
	Rows    []rowData    `json:"rows"`
	// Impossible has a bit for each pair, lowest bit first.
	Impossible []byte `json:"impossible"`
}

type factorData struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Brief is each value as the name of a pair gives it.
	Brief []string `json:"brief"`
}

type rowData struct {
	Name string `json:"name"`
	// Values has a value or -1 for each input; it is nil for an invalid row.
	Values []model.ValueID `json:"values"`
	// Masked lists the pairs of inputs for which a row with a negative value does not count.
	Masked [][2]int `json:"masked,omitempty"`
}

func newPairData(audit *engine.Audit, suite *model.Suite) pairData {
	m := audit.Problem.Model
	data := pairData{Rows: []rowData{}}
	inputs := engine.Inputs(m)
	for _, f := range inputs {
		data.Factors = append(data.Factors, newFactorData(m, f))
	}
	for i := range audit.Rows {
		row := rowData{Name: suite.ID(i)}
		if _, invalid := audit.Fault(i); !invalid {
			row.Values, row.Masked = countedCells(audit, inputs, i)
		}
		data.Rows = append(data.Rows, row)
	}
	data.Impossible = impossibleBits(audit, inputs)
	return data
}

func newFactorData(m *model.Model, f model.FactorID) factorData {
	data := factorData{Name: m.Factors[f].Name}
	for v := range m.Factors[f].Values {
		data.Values = append(data.Values, m.Label(f, model.ValueID(v)))
		data.Brief = append(data.Brief, m.Brief(model.Tuple{{Factor: f, Value: model.ValueID(v)}}))
	}
	return data
}

func countedCells(audit *engine.Audit, inputs []model.FactorID, index int) (values []model.ValueID, masked [][2]int) {
	row, negative := audit.Rows[index], false
	for _, f := range inputs {
		values = append(values, row[f])
		negative = negative || (row[f] >= 0 && audit.Problem.Model.Factors[f].Values[row[f]].Negative)
	}
	for i := 0; negative && i < len(inputs); i++ {
		for j := i + 1; j < len(inputs); j++ {
			pair := model.Tuple{{Factor: inputs[i], Value: values[i]}, {Factor: inputs[j], Value: values[j]}}
			if values[i] >= 0 && values[j] >= 0 && !slices.Contains(audit.Holders(pair), index) {
				masked = append(masked, [2]int{i, j})
			}
		}
	}
	return values, masked
}

// impossibleBits numbers pairs as the script does: with the values of all inputs
// in one sequence, the pair of values low and high is high(high-1)/2 + low.
func impossibleBits(audit *engine.Audit, inputs []model.FactorID) []byte {
	factors := audit.Problem.Model.Factors
	first, values := make([]int, len(factors)), 0
	for _, f := range inputs {
		first[f], values = values, values+len(factors[f].Values)
	}
	bits := []byte{}
	for t := range audit.Tuples(engine.Impossible, 0) {
		if len(t) == 2 {
			low, high := first[t[0].Factor]+int(t[0].Value), first[t[1].Factor]+int(t[1].Value)
			pair := high*(high-1)/2 + low
			bits = append(bits, make([]byte, max(0, pair/8+1-len(bits)))...)
			bits[pair/8] |= 1 << (pair % 8)
		}
	}
	return bits
}
