package model

import (
	"fmt"
	"strconv"
	"strings"
)

// NextID returns a source of row IDs that go on from the existing ones, in the
// style of the last numbered one: PW5 after PW4, TC-010 after TC-009, T1 after none.
func NextID(existing []string) func() string {
	prefix, width := "T", 0
	highest := map[string]int{}
	for _, id := range existing {
		if stem, digits, ok := splitID(id); ok {
			number, _ := strconv.Atoi(digits)
			highest[Fold(stem)] = max(highest[Fold(stem)], number)
			prefix, width = stem, len(digits)
		}
	}
	number := highest[Fold(prefix)]
	return func() string {
		number++
		return fmt.Sprintf("%s%0*d", prefix, width, number)
	}
}

func splitID(id string) (stem, digits string, ok bool) {
	const mostDigits = 15 // leaves an int room to count on
	id = strings.TrimSpace(id)
	stem = strings.TrimRight(id, "0123456789")
	digits = id[len(stem):]
	return stem, digits, digits != "" && len(digits) <= mostDigits
}
