package expr

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// longestNumber keeps exact arithmetic cheap; it is past all that a float64 can tell apart.
const longestNumber = 400

// numberLength measures the unsigned decimal or hexadecimal number that text
// starts with, as C's strtod would.
func numberLength(text string) int {
	if hasPrefixFold(text, "0x") {
		if n := digitsLength(text[2:], "0123456789abcdefABCDEF", 'p'); n > 0 {
			return n + 2
		}
	}
	return digitsLength(text, "0123456789", 'e')
}

func digitsLength(text, digits string, exponent byte) int {
	run := func(from int, digits string) int {
		for from < len(text) && strings.IndexByte(digits, text[from]) >= 0 {
			from++
		}
		return from
	}
	n := run(0, digits)
	if n < len(text) && text[n] == '.' {
		n = run(n+1, digits)
	}
	if n == 0 || text[:n] == "." {
		return 0
	}
	if n+1 < len(text) && text[n]|0x20 == exponent {
		from := n + 1
		if text[from] == '+' || text[from] == '-' {
			from++
		}
		if end := run(from, digits[:10]); end > from {
			return end
		}
	}
	return n
}

// ParseFloat reads the whole text as C's strtod does, which is what makes a
// value a number to PICT.
func ParseFloat(text string) (float64, bool) {
	bare := text
	if bare != "" && (bare[0] == '+' || bare[0] == '-') {
		bare = bare[1:]
	}
	switch {
	case strings.EqualFold(bare, "nan"):
		return math.NaN(), true
	case strings.EqualFold(bare, "inf"), strings.EqualFold(bare, "infinity"):
	case bare == "" || numberLength(bare) != len(bare):
		return 0, false
	case hasPrefixFold(bare, "0x") && !strings.ContainsAny(bare, "pP"):
		text += "p0"
	}
	// The only error left is overflow, for which the result is an infinity.
	value, _ := strconv.ParseFloat(text, 64)
	return value, true
}

// ParseNumber reads a finite number exactly.
func ParseNumber(text string) (*big.Rat, bool) {
	value, ok := ParseFloat(text)
	switch {
	case !ok || math.IsInf(value, 0) || math.IsNaN(value) || len(text) > longestNumber:
		return nil, false
	case value == 0:
		return new(big.Rat), true
	}
	return new(big.Rat).SetString(text)
}

// datum is a value's name, or a literal, in the forms that comparisons need.
type datum struct {
	text string
	// key is the text as the model compares names.
	key     string
	number  float64
	numeric bool
}

// ordered reports whether the datum has a place among numbers.
func (d datum) ordered() bool { return d.numeric && !math.IsNaN(d.number) }

// compareNumbers orders two numbers, exactly even where a float64 cannot.
func compareNumbers(a, b datum) int {
	if a.number != b.number || a.text == b.text {
		return cmp.Compare(a.number, b.number)
	}
	x, xExact := ParseNumber(a.text)
	y, yExact := ParseNumber(b.text)
	if !xExact || !yExact {
		return 0
	}
	return x.Cmp(y)
}
