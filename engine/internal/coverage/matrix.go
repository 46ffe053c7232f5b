package coverage

// NewMatrix returns so many empty sets, each with room for the integers below columns.
func NewMatrix(rows, columns int) []Bits {
	words := (columns + 63) / 64
	all, matrix := make(Bits, rows*words), make([]Bits, rows)
	for r := range matrix {
		matrix[r] = all[r*words : (r+1)*words : (r+1)*words]
	}
	return matrix
}

// Transposed returns, for each column of a matrix, the rows that have it. write is asked for each row once, in order.
func Transposed(rows, columns int, write func(row int, into Bits)) []Bits {
	band, transposed := NewMatrix(64, columns), NewMatrix(columns, rows)
	for top := 0; top < rows; top += 64 {
		band = band[:min(64, rows-top)]
		for r, row := range band {
			write(top+r, row)
		}
		for left := 0; left < columns; left += 64 {
			block := transposedBlock(band, left/64)
			for c, column := range transposed[left:min(left+64, columns)] {
				column[top/64] = block[c]
			}
		}
	}
	return transposed
}

// keepMutual clears each bit of a square matrix whose mirror image is clear.
func keepMutual(matrix []Bits) {
	for i := 0; i < len(matrix); i += 64 {
		for j := i; j < len(matrix); j += 64 {
			rows, columns := matrix[i:min(i+64, len(matrix))], matrix[j:min(j+64, len(matrix))]
			upper, lower := transposedBlock(rows, j/64), transposedBlock(columns, i/64)
			for r, row := range rows {
				row[j/64] &= lower[r]
			}
			for r, row := range columns {
				row[i/64] &= upper[r]
			}
		}
	}
}

// transposedBlock mirrors one word of each of up to 64 rows, by swapping ever smaller blocks.
func transposedBlock(rows []Bits, word int) (block [64]uint64) {
	for r, row := range rows {
		block[r] = row[word]
	}
	for width, mask := 32, uint64(1<<32-1); width > 0; width, mask = width/2, mask^mask<<(width/2) {
		for r := 0; r < 64; r = (r + width + 1) &^ width {
			swapped := (block[r]>>width ^ block[(r+width)&63]) & mask
			block[r] ^= swapped << width
			block[(r+width)&63] ^= swapped
		}
	}
	return block
}
