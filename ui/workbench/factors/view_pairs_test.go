package factors

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/model/modeltest"
	"pairlab/ui/workbench/screentest"
)

func showRealModel(t *testing.T, name string, width, height int) *screentest.Screen {
	t.Helper()
	text, err := os.ReadFile(modeltest.Shared(t, "examples/"+name))
	if err != nil {
		t.Fatal(err)
	}
	screen := showText(t, string(text))
	screen.Resize(width, height)
	return screen
}

// paneFive is the text inside pane 5, line by line.
func paneFive(screen *screentest.Screen) []string {
	lines := strings.Split(screen.Frame(), "\n")
	top := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, " 5 [") || strings.Contains(line, " 5 Pairs") })
	before, _, _ := strings.Cut(lines[top], " 5 ")
	left := len([]rune(before)) - 1
	var inside []string
	for _, line := range lines[top+1 : len(lines)-3] {
		letters := []rune(line)
		inside = append(inside, string(letters[left:len(letters)-1]))
	}
	return inside
}

func TestARemovedRowsPairsAreRedCellsBesideTheirFullNames(t *testing.T) {
	for _, c := range []struct {
		model         string
		width, height int
	}{{"loan.pict", 80, 24}, {"loan.pict", 120, 36}, {"insurance.pict", 120, 36}} {
		screen := showRealModel(t, c.model, c.width, c.height)
		for range 5 {
			before := paneFive(screen)
			screen.Press("space")
			coverage, after := modeOf(screen).doc.Coverage(2), paneFive(screen)
			index, _ := modeOf(screen).suite.Row()
			red := 0
			for line, f := range engine.Inputs(coverage.Model) {
				label := coverage.Model.Label(f, coverage.Rows[index].Values[f])
				pitch := 2 + strings.Count(after[2][:strings.IndexAny(after[2][2:], "✗0123456789+")+2], "  ")
				was, now := []rune(before[line])[1+line*pitch:], []rune(after[line])[1+line*pitch:]
				if !strings.HasPrefix(string(was), label) || !strings.HasPrefix(string(now), label) {
					t.Fatalf("%s is not whole, or has moved:\n%s", label, screen.Frame())
				}
				red += strings.Count(string([]rune(after[line])[:1+line*pitch]), "✗")
			}
			if int64(red) != coverage.Missing {
				t.Fatalf("%d red cells for %d missing pairs:\n%s", red, coverage.Missing, screen.Frame())
			}
			screen.Want(fmt.Sprintf("%s took %d pair", coverage.Rows[index].ID, red))
			screen.Press("space", "down")
		}
	}
}

func TestTheWholeMapHasOneCellForEachPair(t *testing.T) {
	screen := showRealModel(t, "loan.pict", 130, 60)
	screen.Press("space", "5", "z")
	coverage, cells := modeOf(screen).doc.Coverage(2), map[rune]int64{}
	for _, line := range paneFive(screen)[:34] {
		for _, mark := range []rune(line)[:80] {
			cells[mark]++
		}
	}
	if cells['●']+cells['○'] != coverage.Covered || cells['✗'] != coverage.Missing || cells['·'] != coverage.Impossible {
		t.Errorf("the map does not have %+v:\n%s", tallyOf(coverage), screen.Frame())
	}
	screen.Want("Employment status", "debt consolidation", "is in no row", "d forbid it")
}

func TestTheCrosshairReachesEachPairAndNamesIt(t *testing.T) {
	screen := showRealModel(t, "insurance.pict", 80, 24)
	screen.Press("5")
	screen.Want("▾ Cover type = Third party only", "Cover type=Third party only, Driver age=~16 is in")
	screen.Press("end")
	for range 60 {
		screen.Press("right")
	}
	screen.Want("Telematics box = No", "~(blank)", "Telematics box=No, Postcode=~(blank) is in")
	for range 70 {
		screen.Press("up")
	}
	screen.Want("Cover type=Comprehensive Plus, Driver age=~16 is in")
}

func TestAFilterLeavesThePairsOfOneValue(t *testing.T) {
	screen := showRealModel(t, "loan.pict", 120, 36)
	screen.Press("&")
	screen.Type("under 18")
	screen.Press("enter", "5")
	screen.Want("Applicant age=under 18 with", "Employment status · employed · self-employed ● student", "Currency ")
	screen.Press("v")
	screen.Want("With the filter: 0 missing", "under 18 + retired")
	if pane := strings.Join(paneFive(screen), "\n"); strings.Contains(pane, "26 to 64") {
		t.Errorf("another age shows:\n%s", pane)
	}
}

func TestRemovingARowNamesTheLostPairsAndUndoBringsThemBack(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		screen := showBrowsers(t)
		screen.Resize(size[0], size[1])
		screen.Want("1 Factors", "2 Values: Browser", "3 Constraints", "4 Suite", "5 [Pairs]", "pairs 12/12, 0 impossible", "triples 4/8")
		screen.Press("end")
		screen.Want("Only in PW4: 3 pairs", "○ Firefox + en")
		screen.Press("space")
		screen.Want("3 tests", "pairs 9/12", "triples 3/8", "✗ PW4", "space restore row", "f fill gaps", "PW4 took 3 pairs",
			"✗ Firefox + en", "✗ Firefox + viewer", "✗ en + viewer", "viewer ○ ✗ ○ ✗")
		screen.Press("up")
		screen.Want("3 pairs missing")
		screen.Press("u")
		screen.Want("pairs 12/12")
		screen.WantNot("✗ Firefox + en")
	}
}

func TestARowOfManyFactorsShowsThoseOfItsOwnPairs(t *testing.T) {
	screen := showWide(t)
	screen.Want("59 pairs missing", "of 30 factors")
	screen.Press("1", "end")
	screen.Want("P30 on, off ✗31", "off 30 missing 0 rows")
}

func TestTheOverviewFitsAWholeModelAndLeadsToItsWorstCell(t *testing.T) {
	showRealModel(t, "insurance.pict", 120, 36).WantNot("Overview")
	var text strings.Builder
	for f := range 60 {
		fmt.Fprintf(&text, "P%d: on, off\n", f+1)
	}
	screen := showText(t, text.String())
	screen.Press("space", "5", "]")
	screen.Want("[Overview]", "P1 to P", "to P60")
	screen.Press("end")
	for !screen.Shows("✗") || screen.Shows(" 0 missing") {
		screen.Press("right")
	}
	screen.Press("enter")
	screen.Want("[Pairs]", "is in no row")
}
