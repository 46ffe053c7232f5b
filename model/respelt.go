package model

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// meanings finds a factor's values by what they mean in one notation.
type meanings struct {
	read     func(text string) []reading
	byAmount map[float64][]meaning
	// whole says that no value has a fraction.
	whole bool
}

// meaning holds the readings of one name of a value.
type meaning struct {
	value    ValueID
	readings []reading
}

// indexMeanings leaves out the notations that no value is written in.
func indexMeanings(factor *Factor) (indexes []meanings) {
	for _, read := range notations {
		index := meanings{read: read, byAmount: map[float64][]meaning{}, whole: true}
		for id, value := range factor.Values {
			for _, name := range append([]string{value.Name}, value.Aliases...) {
				index.add(ValueID(id), name)
			}
		}
		if len(index.byAmount) > 0 {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func (x *meanings) add(value ValueID, name string) {
	if len(name) > longestRespelt {
		return
	}
	readings := x.read(name)
	if _, err := strconv.ParseFloat(name, 64); err == nil && len(readings) > 1 {
		readings = readings[:1] // in a model, 1.000 is one
	}
	for _, r := range readings {
		x.byAmount[r.amount] = append(x.byAmount[r.amount], meaning{value, readings})
		x.whole = x.whole && r.amount == math.Trunc(r.amount)
	}
}

// find lists each value that a cell may mean.
func (x *meanings) find(text string) (values []ValueID) {
	if len(text) > longestRespelt {
		return nil
	}
	readings := x.read(text)
	for _, r := range readings {
		for _, m := range x.byAmount[r.amount] {
			if m.fits(readings) && !slices.Contains(values, m.value) {
				values = append(values, m.value)
			}
		}
	}
	// Among whole numbers, 1,000 is a thousand that the model lacks, not a one.
	if x.whole && len(values) == 1 && len(readings) > 1 && strings.Contains(text, ",") &&
		len(x.byAmount[readings[0].amount]) == 0 {
		return nil
	}
	return values
}

// fits is asked of a cell that shares a reading with the value. That is not
// enough for $5 and €5, nor for 01/02/2024 and 02/01/2024.
func (m meaning) fits(cell []reading) bool {
	if ours, theirs := m.readings[0].currency, cell[0].currency; ours != theirs && ours != "" && theirs != "" {
		return false
	}
	return len(cell) == 1 || len(m.readings) == 1 || cell[0].amount == m.readings[0].amount
}
