package relation

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"pairlab/model"
)

// Tolerance is how far apart two numbers may be and still be equal. The zero value allows nothing.
type Tolerance struct {
	Amount *big.Rat
	// Relative makes the amount a share of the larger number.
	Relative bool
}

func (t Tolerance) compare(a, b *big.Rat) int {
	order := a.Cmp(b)
	if order == 0 || t.Amount == nil {
		return order
	}
	allowed, gap := t.Amount, new(big.Rat).Sub(a, b)
	if t.Relative {
		larger := slices.MaxFunc([]*big.Rat{new(big.Rat).Abs(a), new(big.Rat).Abs(b)}, (*big.Rat).Cmp)
		allowed = larger.Mul(larger, t.Amount)
	}
	if gap.Abs(gap).Cmp(allowed) <= 0 {
		return 0
	}
	return order
}

// Equal reports whether two values are the same.
func (t Tolerance) Equal(a, b Value) bool {
	switch {
	case a.number != nil && b.number != nil:
		return t.compare(a.number, b.number) == 0
	case a.kind != b.kind || len(a.items) != len(b.items):
		return false
	case a.kind == objectValue:
		return len(t.Differing(a, b)) == 0
	case a.unordered || b.unordered:
		return t.within(a.items, b.items)
	case a.kind == listValue:
		return slices.EqualFunc(a.items, b.items, t.Equal)
	}
	return compareTexts(a, b) == 0
}

func compareTexts(a, b Value) int {
	if a.anyCase || b.anyCase {
		return strings.Compare(model.Fold(a.text), model.Fold(b.text))
	}
	return strings.Compare(a.text, b.text)
}

// Differing names the fields that two objects do not have alike.
func (t Tolerance) Differing(a, b Value) []string {
	unmatched := make(map[string]int, len(b.keys))
	for i, key := range b.keys {
		unmatched[key] = i
	}
	var differing []string
	for i, key := range a.keys {
		if j, ok := unmatched[key]; !ok || !t.Equal(a.items[i], b.items[j]) {
			differing = append(differing, key)
		}
		delete(unmatched, key)
	}
	for _, key := range b.keys {
		if _, ok := unmatched[key]; ok {
			differing = append(differing, key)
		}
	}
	return differing
}

func (t Tolerance) order(a, b Value) (int, error) {
	switch {
	case a.number != nil && b.number != nil:
		return t.compare(a.number, b.number), nil
	case a.kind == nullValue || b.kind == nullValue:
		return 0, errors.New("null has no order; leave such pairs out with IF ... <> NULL")
	case a.kind != textValue || b.kind != textValue || (a.number == nil) != (b.number == nil):
		return 0, fmt.Errorf("%s and %s have no order; only two numbers or two texts have one", brief(a), brief(b))
	}
	return compareTexts(a, b), nil
}

// within reports whether each item of part has an equal item of its own in whole.
func (t Tolerance) within(part, whole []Value) bool {
	if len(part) > len(whole) {
		return false
	}
	part, whole = sorted(part), sorted(whole)
	// In sorted lists the partner is nearly always the next item. Under a
	// tolerance it need not be, so an item may take another's and send that on.
	m := matching{t, part, whole, slices.Repeat([]int{-1}, len(whole)), make([]int, len(whole))}
	next := 0
	for i := range part {
		j := m.free(i, next)
		if j >= 0 {
			m.owner[j], next = i, j+1
		} else if t.Amount == nil || !m.displace(i, i+1) {
			return false
		}
	}
	return true
}

type matching struct {
	Tolerance
	part, whole []Value
	// owner is the item of part that each of whole is matched with, and visited the last search that came by.
	owner, visited []int
}

func (m matching) free(item, from int) int {
	for step := range m.whole {
		if j := (from + step) % len(m.whole); m.owner[j] < 0 && m.Equal(m.part[item], m.whole[j]) {
			return j
		}
	}
	return -1
}

func (m matching) displace(item, search int) bool {
	for j := range m.whole {
		if m.visited[j] == search || !m.Equal(m.part[item], m.whole[j]) {
			continue
		}
		if m.visited[j] = search; m.owner[j] < 0 || m.displace(m.owner[j], search) {
			m.owner[j] = item
			return true
		}
	}
	return false
}

func sorted(items []Value) []Value { return slices.SortedFunc(slices.Values(items), roughOrder) }

// roughOrder brings like items near each other. No verdict depends on it.
func roughOrder(a, b Value) int {
	if a.number != nil && b.number != nil {
		return a.number.Cmp(b.number)
	}
	if order := cmp.Or(cmp.Compare(a.kind, b.kind), strings.Compare(a.text, b.text)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.items, b.items, roughOrder)
}

// brief words a value in few enough characters for a sentence.
func brief(v Value) string {
	const longest = 40
	text := []rune(v.String())
	switch {
	case len(text) <= longest:
		return string(text)
	case v.kind == listValue:
		return "a list of " + model.Plural(len(v.items), "item")
	}
	return string(text[:longest]) + "…"
}
