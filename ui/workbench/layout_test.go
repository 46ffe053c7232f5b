package workbench

import (
	"math"
	"slices"
	"testing"
)

func TestPanesShareAColumnByWhatTheyNeed(t *testing.T) {
	const all = math.MaxInt
	for name, c := range map[string]struct {
		total, focused int
		needs          []need
		want           []int
	}{
		"a card of 9 lines at 80x24":      {20, -1, []need{{11, 11}, {0, 7}, {0, all}}, []int{11, 4, 5}},
		"a map of 9 lines at 80x24":       {20, 0, []need{{0, all}, {11, 35}}, []int{9, 11}},
		"spare lines go to the last pane": {32, -1, []need{{0, 5}, {0, 4}, {0, 6}}, []int{5, 4, 23}},
		"a long card leaves a few lines":  {32, 0, []need{{200, 200}, {0, 7}, {0, all}}, []int{20, 6, 6}},
		"the focused pane comes first":    {20, 2, []need{{11, 11}, {0, 7}, {9, all}}, []int{7, 4, 9}},
	} {
		if got := share(c.total, c.needs, c.focused); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
