package model

import (
	"fmt"
	"math/big"
	"strings"
)

// Amount words a count that may be huge: "61,440", "15.3 million", "4.2×10^42". It rounds down.
func Amount(n *big.Int) string {
	digits := n.String()
	names := []string{2: "million", 3: "billion", 4: "trillion"}
	switch group := (len(digits) - 1) / 3; {
	case group < 2:
		return Grouped(n)
	case group < len(names):
		whole := len(digits) - 3*group
		return strings.TrimSuffix(digits[:whole]+"."+digits[whole:whole+1], ".0") + " " + names[group]
	}
	return fmt.Sprintf("%c.%c×10^%d", digits[0], digits[1], len(digits)-1)
}
