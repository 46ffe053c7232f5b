package factors

import (
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/modeltest"
	"pairlab/samples"
	"pairlab/ui/widget"
	"pairlab/ui/workbench/screentest"
)

var screenSizes = [][2]int{{80, 24}, {120, 36}, {200, 55}}

func showExample(t *testing.T, name string, width, height int) *screentest.Screen {
	t.Helper()
	return screentest.Open(t, Open, width, height, modeltest.Shared(t, "examples/"+name))
}

// corners lists where the boxes of a frame have their corners.
func corners(frame string) (places []image.Point) {
	for y, line := range strings.Split(frame, "\n") {
		for at, r := range line {
			if r >= '┏' && strings.ContainsRune("╭╮╰╯┏┓┗┛", r) {
				places = append(places, image.Pt(widget.Width(line[:at]), y))
			}
		}
	}
	return places
}

// columnsOf is the widths and titles of the suite's columns.
func columnsOf(screen *screentest.Screen) string {
	return fmt.Sprint(modeOf(screen).suite.columns.laidOut)
}

func TestTheSelectedRowCanBeReadWhole(t *testing.T) {
	for _, c := range []struct {
		model         string
		width, height int
	}{{"loan.pict", 80, 24}, {"loan.pict", 120, 36}, {"insurance.pict", 120, 36}} {
		screen := showExample(t, c.model, c.width, c.height)
		doc := modeOf(screen).doc
		for row := range doc.Rows() {
			for f, factor := range doc.Model().Factors {
				screen.Want(factor.Name + " " + doc.Cell(row, model.FactorID(f)))
			}
			screen.Press("down")
		}
	}
}

func TestAllNineColumnsOfLoanFit(t *testing.T) {
	screen := showExample(t, "loan.pict", 120, 36)
	for column := range 10 {
		if !modeOf(screen).suite.grid.Shows(column) {
			t.Fatalf("column %d is out of view:\n%s", column, screen.Frame())
		}
	}
}

var fieldEnds = regexp.MustCompile(`[│┃\[\]▐‹›▸»✗●○◆]|  +| [+·=×] `)

// wantDistinctNames reads each shortened text off the screen, and finds the names that it could stand for.
// It may stand for a name and for those that go on from it. A title is read as a whole, since it may take two lines.
func wantDistinctNames(t *testing.T, screen *screentest.Screen) {
	t.Helper()
	m, titles, titleLines := modeOf(screen).doc.Source().Model, map[string]int{}, map[string]bool{}
	for i, column := range modeOf(screen).suite.columns.factors {
		title := column.Above.String() + "\n" + column.Title.String()
		if other, taken := titles[title]; taken && m.Factors[other].Name != m.Factors[i].Name {
			t.Errorf("two columns have the title %q", title)
		}
		titles[title] = i
		if column.Above != nil {
			titleLines[column.Above.String()], titleLines[column.Title.String()] = true, true
		}
	}
	names := m.FactorNames()
	for f, factor := range m.Factors {
		for v := range factor.Values {
			names = append(names, m.Label(model.FactorID(f), model.ValueID(v)))
		}
	}
	lines := strings.Split(screen.Frame(), "\n")
	fields := fieldEnds.Split(strings.Join(lines[:len(lines)-2], "│"), -1) // the status line is prose, cut at its end
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for _, field := range slices.Compact(slices.Sorted(slices.Values(fields))) {
		if field = strings.TrimSpace(field); !strings.Contains(field, "…") || field == "…" || titleLines[field] {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(field), "…", ".+") + "$")
		if meant := slices.DeleteFunc(slices.Clone(names),
			func(name string) bool { return !pattern.MatchString(name) }); len(meant) > 1 &&
			!strings.HasPrefix(meant[len(meant)-1], meant[0]) {
			t.Fatalf("%q could be any of %q:\n%s", field, meant, screen.Frame())
		}
	}
}

func checkSteadyAndDistinct(t *testing.T, screen *screentest.Screen) {
	t.Helper()
	for _, size := range screenSizes {
		screen.Resize(size[0], size[1])
		for _, keys := range [][]string{
			{"4", "down", "space", "end", "shift+right", "home"},
			{"1", "end"}, {"2", "end"}, {"3", "end"}, {"5", "end"},
		} {
			if screen.Shell.Focused() != suiteTab || keys[0] != "4" {
				screen.Press(keys[0])
			}
			before, columns := screen.Frame(), columnsOf(screen)
			for _, key := range keys[1:] {
				screen.Press(key)
				if !slices.Equal(corners(screen.Frame()), corners(before)) || columnsOf(screen) != columns {
					t.Fatalf("%s in pane %s moved a border or a column:\n%s\n%s", key, keys[0], before, screen.Frame())
				}
			}
			wantDistinctNames(t, screen)
		}
	}
}

func TestNothingJumpsAndNoTwoNamesLookAlike(t *testing.T) {
	for _, sample := range samples.Models() {
		t.Run(sample.Name, func(t *testing.T) { checkSteadyAndDistinct(t, showSample(t, filepath.Base(sample.Model))) })
	}
	for _, pattern := range []string{"examples/loan.pict", "examples/insurance.pict", "pict/wild/*.pict"} {
		paths, _ := filepath.Glob(filepath.Join(modeltest.Shared(t, filepath.Dir(pattern)), filepath.Base(pattern)))
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { checkSteadyAndDistinct(t, screentest.Open(t, Open, 80, 24, path)) })
		}
	}
}

func TestANarrowHeaderHasTheCombinationsAndTheBound(t *testing.T) {
	showExample(t, "loan.pict", 80, 24).Want("28 tests for 61,440 combinations (the minimum) · live")
	showExample(t, "insurance.pict", 80, 24).Want("75 of ", " tests (the minimum) · live")
}
