package lesson

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pairlab/model"
	"pairlab/ui/workbench"
)

// Goal compares a figure with a value, or with another figure in braces.
type Goal struct {
	Figure, Operator, Value string
	Line                    int
}

var goalShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\{?[\pL_][^\s{}=!<>]*\}?)\s*(==?|!=|<=|>=|<|>|\s(?i:has|lacks)\s)\s*(\S.*)$`)
})

func parseGoal(text string, line int) (Goal, bool) {
	parts := goalShape().FindStringSubmatch(text)
	if parts == nil {
		return Goal{}, false
	}
	return Goal{figureName(parts[1]), strings.ToLower(strings.TrimSpace(parts[2])), strings.Trim(parts[3], `"`), line}, true
}

func (g Goal) String() string { return g.Figure + " " + g.Operator + " " + g.Value }

// wanted is the goal's value, with a figure filled in.
func (g Goal) wanted(figures workbench.Figures) (value string, known bool) {
	if strings.HasPrefix(g.Value, "{") {
		value, known = figures[figureName(g.Value)]
		return value, known
	}
	return g.Value, true
}

// sameList compares lists such as "Safari + Linux; touch + macOS", in which no order matters. An empty one is "none".
func sameList(a, b string) bool {
	sorted := func(list string) string {
		items := strings.Split(cmp.Or(list, "NONE"), ";")
		for i, item := range items {
			items[i] = strings.Join(slices.Sorted(strings.SplitSeq(strings.ReplaceAll(item, " ", ""), "+")), "+")
		}
		return strings.Join(slices.Sorted(slices.Values(items)), ";")
	}
	return sorted(a) == sorted(b)
}

// holds reports whether the goal is reached. It is not while a figure is unknown.
func (g Goal) holds(figures workbench.Figures) bool {
	got, known := figures[g.Figure]
	want, wantKnown := g.wanted(figures)
	if !known || !wantKnown {
		return false
	}
	got, want = model.Fold(got), model.Fold(want)
	order, numeric := compareNumbers(got, want)
	same := sameList(got, want) || numeric && order == 0
	switch g.Operator {
	case "has":
		return strings.Contains(got, want)
	case "lacks":
		return !strings.Contains(got, want)
	case "!=":
		return !same
	case "<":
		return numeric && order < 0
	case "<=":
		return numeric && order <= 0
	case ">":
		return numeric && order > 0
	case ">=":
		return numeric && order >= 0
	}
	return same
}

// compareNumbers reads figures such as "1,024" and "75%".
func compareNumbers(a, b string) (order int, numeric bool) {
	bare := strings.NewReplacer(",", "", "%", "")
	x, errX := strconv.ParseFloat(bare.Replace(a), 64)
	y, errY := strconv.ParseFloat(bare.Replace(b), 64)
	return cmp.Compare(x, y), errX == nil && errY == nil
}
