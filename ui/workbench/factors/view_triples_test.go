package factors

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pairlab/engine"
)

func TestEnterOnAMissingTripleAddsItsRow(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "5", "/")
	screen.Type("chrome =en viewer")
	screen.Press("enter", "w")
	screen.Want("Why Chrome + en + viewer is missing", "Chrome + en is in PW2", "Chrome + viewer is in PW1", "en + viewer is in PW4")
	screen.Press("esc", "enter")
	screen.Want("triples 5/8", "PW5 Chrome en viewer")
}

func TestMarkedFactorsNarrowTheTriples(t *testing.T) {
	screen := showSample(t, "settings.pict", "settings.tsv")
	screen.Resize(120, 36)
	screen.Press("5", "]")
	screen.Want("24/44 triples", "theme × lang × tips 6/12", "theme × lang × sidebar 6/8")
	screen.Press("end", "*", "5")
	screen.Want("6/8 triples", "collapsed", "expanded", "light ○ ✗ ○ ○")
	screen.WantNot("theme × lang × tips")
}

func TestARemovedRowsTriplesAreListedAndMarked(t *testing.T) {
	screen := showRealModel(t, "loan.pict", 120, 36)
	screen.Press("5", "]")
	order := func() (sets []factorSet) {
		for _, set := range modeOf(screen).views[triplesTab].(*triplesView).ranking.sets {
			sets = append(sets, set.factorSet)
		}
		return sets
	}
	before, covered := order(), modeOf(screen).doc.Coverage(3).Covered
	screen.Press("4", "space")
	screen.Want(
		"T1 took "+count(covered-modeOf(screen).doc.Coverage(3).Covered)+" triples with it",
		"Credit score band → poor fair good excellent",
	)
	for i, set := range order() {
		if set != before[i] {
			t.Fatalf("set %d has moved", i)
		}
	}
	screen.Press("5", "v", "v", "down", "enter")
	screen.Want("T29")
}

func TestTheRankingHasTheSetsWithMostGaps(t *testing.T) {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for f := range 30 {
		text.WriteString("F" + count(f) + ": a, b" + []string{"", ", c", ", c, d"}[random.IntN(3)] + "\n")
	}
	screen := showText(t, text.String())
	coverage := modeOf(screen).doc.Coverage(3)
	ranking := rankTriples(t.Context(), coverage, nil)
	ranked, last := map[factorSet]bool{}, ranking.sets[len(ranking.sets)-1].Missing
	for _, set := range ranking.sets {
		ranked[set.factorSet] = true
	}
	gaps := map[factorSet]int64{}
	for triple := range coverage.Tuples(engine.Missing, 0) {
		gaps[setOf(triple)]++
	}
	for set, missing := range gaps {
		if missing > last && !ranked[set] {
			t.Fatalf("%v misses %d, and is not ranked above a set that misses %d", set, missing, last)
		}
	}
	if len(ranked) != mostRanked || ranking.total != tallyOf(coverage) {
		t.Errorf("%d sets with %+v, of %+v", len(ranked), ranking.total, tallyOf(coverage))
	}
}
