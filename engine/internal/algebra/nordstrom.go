package algebra

import "pairlab/model"

// The Nordstrom-Robinson code has 256 words of 16 bits, and any 7 of its columns show every tuple.
const nordstromColumns, nordstromStrength = 16, 7

// nordstromRobinson keeps the words of that code that begin with some zeros, and drops those
// columns. Each such column halves the rows and takes one from the strength.
func nordstromRobinson(s shape) recipe {
	fixed := nordstromStrength - s.t
	// For fewer columns the search finds smaller suites, but not from this start.
	if s.v != 2 || s.t < 4 || s.k > nordstromColumns-fixed || s.k < s.t+6 {
		return noRecipe
	}
	return recipe{256 >> fixed, 0, func() (rows []model.Row) {
		for message := range 256 {
			word := octacodeWord(digits(message, 4, 4))
			row := make(model.Row, 0, nordstromColumns)
			for _, digit := range word {
				row = append(row, model.ValueID(digit>>1), model.ValueID(digit>>1^digit&1)) // the Gray code of the digit
			}
			if row.Holds(make(model.Row, fixed).Tuple()) {
				rows = append(rows, row[fixed:])
			}
		}
		return rows
	}}
}

// octacodeWord multiplies a message by x³+2x²+x-1 modulo 4, and adds a digit that makes
// the sum 0 (Hammons, Kumar, Calderbank, Sloane and Solé 1994).
func octacodeWord(message []element) (word [8]element) {
	for i, m := range message {
		for j, g := range [...]element{3, 1, 2, 1} {
			word[i+j] = (word[i+j] + m*g) % 4
			word[7] = (word[7] + 3*m*g) % 4
		}
	}
	return word
}
