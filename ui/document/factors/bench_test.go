package factors

import (
	"fmt"
	"strings"
	"testing"

	"pairlab/model"
)

// BenchmarkKeystroke types a value's name beside a suite of 20 factors, with an ID and a result in each row.
func BenchmarkKeystroke(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		var text strings.Builder
		t := &model.Table{Header: []string{"ID", "Result"}}
		for f := range 20 {
			fmt.Fprintf(&text, "F%d: a, b, c\n", f)
			t.Header = append(t.Header, fmt.Sprint("F", f))
		}
		for r := range rows {
			cells := []string{fmt.Sprint("T", r+1), "pass"}
			for f := range 20 {
				cells = append(cells, string("abc"[(r+r/(f+1))%3]))
			}
			t.Rows = append(t.Rows, cells)
		}
		d := FromText("big.pict", text.String(), t)
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(b, d.Draft(SetValue(0, 0, fmt.Sprint("a", i))))
			}
		})
	}
}
