package cli_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// arithmeticModel has factors F0, F1 and so on, each with the whole numbers from low to high.
// Its rules are said twice, so that the suite is judged without the engine.
type arithmeticModel struct {
	factors, low, high int
	rules              string
	valid              func(row []int) bool
	// reachable says whether a valid row has a in some factor and b in a later one.
	reachable func(a, b int) bool
}

func (m arithmeticModel) text() string {
	var values []string
	for v := m.low; v <= m.high; v++ {
		values = append(values, strconv.Itoa(v))
	}
	var text strings.Builder
	for f := range m.factors {
		fmt.Fprintf(&text, "F%d: %s\n", f, strings.Join(values, ", "))
	}
	return text.String() + m.rules
}

func arithmeticModels() map[string]arithmeticModel {
	var ascending strings.Builder
	for f := range 29 {
		fmt.Fprintf(&ascending, "[F%d] <= [F%d];\n", f, f+1)
	}
	return map[string]arithmeticModel{
		"a product": {
			3, 1, 50, "[F0] * [F1] * [F2] <= 5000;",
			func(row []int) bool { return row[0]*row[1]*row[2] <= 5000 },
			func(a, b int) bool { return a*b <= 5000 },
		},
		"a sum": {
			6, 0, 100, "[F0] + [F1] + [F2] + [F3] + [F4] + [F5] = 100;",
			func(row []int) bool { return row[0]+row[1]+row[2]+row[3]+row[4]+row[5] == 100 },
			func(a, b int) bool { return a+b <= 100 },
		},
		"a chain": {30, 1, 40, ascending.String(), slices.IsSorted[[]int], func(a, b int) bool { return a <= b }},
	}
}

func (m arithmeticModel) judge(t testing.TB, suite string) {
	t.Helper()
	size := m.high + 1
	covered := make([]bool, m.factors*m.factors*size*size)
	place := func(f, g, a, b int) int { return ((f*m.factors+g)*size+a)*size + b }
	for _, line := range strings.Split(strings.TrimSpace(suite), "\n")[1:] {
		var row []int
		for cell := range strings.FieldsSeq(line) {
			if n, err := strconv.Atoi(cell); err == nil && m.low <= n && n <= m.high {
				row = append(row, n)
			}
		}
		if len(row) != m.factors || !m.valid(row) {
			t.Fatalf("the row %q is not valid", line)
		}
		for g := range row {
			for f := range g {
				covered[place(f, g, row[f], row[g])] = true
			}
		}
	}
	for g := range m.factors {
		for f := range g {
			for a := m.low; a <= m.high; a++ {
				for b := m.low; b <= m.high; b++ {
					if m.reachable(a, b) && !covered[place(f, g, a, b)] {
						t.Fatalf("no row has F%d=%d and F%d=%d", f, a, g, b)
					}
				}
			}
		}
	}
}

func TestArithmeticModelsGiveValidCompleteSuites(t *testing.T) {
	for name, m := range arithmeticModels() {
		t.Run(name, func(t *testing.T) {
			m.judge(t, string(outputOf("generate", fileIn(t, t.TempDir(), "m.pict", m.text()), "--effort", "quick")))
		})
	}
}

// Each should take under 5 s.
func BenchmarkArithmeticModels(b *testing.B) {
	for name, m := range arithmeticModels() {
		b.Run(name, func(b *testing.B) {
			path := fileIn(b, b.TempDir(), "m.pict", m.text())
			for b.Loop() {
				m.judge(b, string(outputOf("generate", path)))
			}
		})
	}
}
