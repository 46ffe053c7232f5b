package pict

import (
	"math/big"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// numberRange is a value such as 17..99 or 0.01..9.99.
type numberRange struct {
	low, high *big.Rat
	decimals  int
}

var rangePattern = lazyPattern(`^([-+]?\d{1,30}(?:\.(\d{1,15}))?) *(?:\.\.\.?|…) *([-+]?\d{1,30}(?:\.(\d{1,15}))?)$`)

func parseRange(text string) (numberRange, bool) {
	if !strings.Contains(text, "..") && !strings.Contains(text, "…") {
		return numberRange{}, false
	}
	parts := rangePattern().FindStringSubmatch(text)
	if parts == nil {
		return numberRange{}, false
	}
	r := numberRange{decimals: max(len(parts[2]), len(parts[4]))}
	r.low, _ = new(big.Rat).SetString(parts[1])
	r.high, _ = new(big.Rat).SetString(parts[3])
	if r.low.Cmp(r.high) > 0 {
		r.low, r.high = r.high, r.low
	}
	return r, true
}

func isRange(text string) bool {
	_, ok := parseRange(text)
	return ok
}

func (r numberRange) contains(n *big.Rat) bool { return r.low.Cmp(n) <= 0 && n.Cmp(r.high) <= 0 }

// boundaries gives, for each item that is a range, the numbers on and beside its edges that no other item gives.
// A number that lies in no range is negative. Other items stay as they are.
func (o Options) boundaries(items []string) [][]string {
	var ranges []numberRange
	decimals, seen := 0, map[string]bool{}
	for _, text := range items {
		if r, ok := parseRange(text); ok {
			ranges, decimals = append(ranges, r), max(decimals, r.decimals)
		} else if n, ok := expr.ParseNumber(o.parseValue(text).Name); ok {
			seen[n.RatString()] = true
		}
	}
	step := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil))
	values := make([][]string, len(items))
	for i, text := range items {
		r, ok := parseRange(text)
		if !ok {
			values[i] = []string{text}
			continue
		}
		for _, edge := range []*big.Rat{r.low, r.high} {
			for _, n := range []*big.Rat{new(big.Rat).Sub(edge, step), edge, new(big.Rat).Add(edge, step)} {
				if seen[n.RatString()] {
					continue
				}
				seen[n.RatString()] = true
				name := n.FloatString(decimals)
				if !slices.ContainsFunc(ranges, func(r numberRange) bool { return r.contains(n) }) {
					name = string(o.NegativeMark) + name
				}
				values[i] = append(values[i], name)
			}
		}
	}
	return values
}

// Boundaries rewrites a typed factor, such as Age: 17..99, or a typed list of values, with the
// values on and beside each edge of its ranges: Age: ~16, 17, 18, 98, 99, ~100.
// It reports whether the text has a range.
func (s *Source) Boundaries(typed string) (string, bool) {
	head := typed[:strings.IndexByte(typed, ':')+1]
	var items []string
	for at := range (stretch{len(head), len(typed)}).split(typed, s.options.Separator) {
		if at.start < at.end {
			items = append(items, at.in(typed))
		}
	}
	if len(items) > mostRangeItems || !slices.ContainsFunc(items, isRange) {
		return typed, false
	}
	return trim(head + " " + strings.Join(slices.Concat(s.options.boundaries(items)...), s.joint())), true
}

// mostRangeItems bounds the work, which compares each edge with each range.
const mostRangeItems = 200

// warnOfRange warns once for a factor, with a fix for all of its ranges.
func (s *mistakeFinder) warnOfRange(at stretch, factor *model.Factor) {
	line := stretchOf(factor.Span)
	if last := len(s.found) - 1; last >= 0 && s.found[last].Code == CodeRange && s.found[last].Span.Start == line.start {
		return
	}
	remedy, fix := "list the values on and beside its edges", ""
	if edges, ok := s.Boundaries(line.in(s.Text)); ok && strings.Contains(edges, ":") {
		remedy, fix = "to test its edges, write "+edges, edges
	}
	s.warn(line, CodeRange, at.in(s.Text)+" is one value, not a range", remedy, fix)
}
