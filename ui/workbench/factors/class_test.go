package factors

import (
	"testing"

	"pairlab/model"
	"pairlab/ui/workbench/screentest"
)

func showSettings(t *testing.T) *screentest.Screen {
	return showSample(t, "settings.pict", "settings.tsv")
}

func TestTheCurveFollowsItsCursorAndTheSuite(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("5", "]", "]", "]")
	screen.Want("[Curve]", "The first 3 rows give 75% of pairs, 37.5% of triples", "random")
	screen.Press("left", "w")
	screen.Want("After 2 rows", "6 of the 12 reachable pairs")
	screen.Press("esc", "end", "4", "space")
	screen.Want("The first 3 rows give 75% of pairs")
	screen.Command("clear the suite")
	screen.Press("y")
	screen.Want("How coverage grows")
}

func TestEnterAdoptsALineOfTheComparisonAsOneStep(t *testing.T) {
	screen := showSettings(t)
	screen.Press("C", "z")
	screen.Want("this suite 6 100% 54.5%", "all combinations 24 100% 100% 100%", "strength 1 3", "strength 3 12 100% 100%",
		"orthogonal array 12 100%")
	screen.Press("down", "down", "down", "w")
	screen.Want("Why strength 3 takes 12 rows", "fewer than 12 rows")
	screen.Press("esc", "enter")
	screen.Want("live", "12 tests", "live · strength 3", "triples 44/44", "this suite 12")
	screen.Press("u")
	screen.Want("edited by hand", "6 tests", "this suite 6")
	screen.Press("end", "enter")
	screen.Want("12 tests", "· orthogonal")
	screen.Press("z", "1", "a")
	screen.Type("beta: yes, no")
	screen.Press("enter", "C", "z")
	screen.Want("all combinations 48")
}

func TestTheComparisonFitsBesideWideRules(t *testing.T) {
	screen := showSample(t, "implied.pict")
	screen.Resize(80, 24)
	screen.Press("C")
	screen.Want("Rows Pairs Triples Balance")
}

func TestAdoptingKeepsRowsThatCarryWork(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("C", "enter")
	screen.Want("8 tests", "PW1 Chrome ru viewer")
}

func TestSteppingThroughFillsTheMapAndChangesNothing(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("V")
	screen.Want("pairs 0/12 after 0 rows", "viewer ✗ ✗ ✗ ✗")
	screen.Press("right", "space")
	screen.Want("PW2 adds 3 pairs: Chrome + en + editor", "pairs 6/12 after 2 rows", "viewer ○ ✗ ○ ✗", "editor ○ ✗ ✗ ○")
	screen.Press("left", "w")
	screen.Want("Why PW1 adds 3 pairs", "ru + viewer")
	screen.Press("esc", "4", "end")
	screen.Want("pairs 12/12 after 4 rows")
	screen.Press("V")
	screen.Want("[Pairs]", "pairs 12/12, 0 impossible")
	screen.WantNot("browsers.pict*")
}

func TestAReplayPlaysOnItsOwn(t *testing.T) {
	screen := showText(t, "A: 1\nB: x, y\n")
	screen.Press("V", "enter")
	screen.Until(func() bool { return screen.Shows("pairs 2/2 after 2 rows") })
	screen.Want("enter play")
}

func TestBeatTheEngine(t *testing.T) {
	screen := showBrowsers(t)
	screen.Press("B", "enter")
	screen.Press("W", "a")
	screen.Want("You: 0 rows, 0/12 pairs", "Chrome Firefox", "editor ✗ ✗ ✗ ✗")
	screen.WantNot("Engine: 4 rows", "at least 4", "fewer than 4")
	screen.Press("esc")
	screen.Press("a", "enter", "enter", "enter", "i")
	screen.Want("You: 1 row, 3/12 pairs", "Hint: no row has Browser=Chrome, Locale=en yet")
	screen.Press("a", "enter", "down", "enter", "down", "enter", "a", "down", "enter", "enter", "down", "enter", "a", "down",
		"enter", "down", "enter", "enter")
	screen.Want("Perfect: you match the engine", "Engine: 4 rows No suite has fewer than 4")
	screen.Press("a", "enter", "enter", "enter")
	screen.Want("Complete, but 1 row over")
	screen.Press("s")
	screen.Want("What shall stay")
	screen.Press("b")
	screen.Want("PW3 Firefox ru editor", "edited by hand", "4 tests")
	screen.WantNot("Beat the engine", "browsers.pict*")
}

func TestTheEnginesRowsWinNoGame(t *testing.T) {
	for _, help := range []string{"f", "r", "0"} {
		screen := showBrowsers(t)
		screen.Press("B", "enter", "a", "enter", "enter", "enter", help)
		screen.Want("The engine made some of these rows")
		screen.Press("u")
		screen.Want("You: 1 row", "9 pairs to go")
	}
}

func TestAStrengthTooHighToTryHasAProvedFloor(t *testing.T) {
	values := ": a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, 1, 2, 3, 4\n"
	screen := showText(t, "A"+values+"B"+values+"C"+values+`IF [A] = "a" THEN [B] = "b";`)
	screen.Press("C", "z", "down", "down", "down")
	screen.Want("strength 3 ≥26,130")
	screen.Press("w")
	screen.Want("takes at least 26,130 rows", "A, B and C")
}

func chooseBug(screen *screentest.Screen, kind string, values ...string) {
	screen.Press("B", "down", "enter")
	for _, choice := range append([]string{kind}, values...) {
		screen.Type(choice)
		screen.Press("enter")
	}
}

func TestAChosenBugSlipsByUntilARowCatchesIt(t *testing.T) {
	screen := showBrowsers(t)
	chooseBug(screen, "choose a 3", "viewer", "Chrome", "=en")
	screen.Want("The bug needs Chrome + en + viewer", "No row catches it", "4 of the 8 possible 3-way bugs: 50%")
	screen.Press("A", "enter", "down", "enter", "enter")
	screen.Press("up")
	screen.Want("CAUGHT by PW5", "5 of the 8", "» ✗ PW5", "✓ PW3")
	screen.Press("P")
	screen.Want("█▀▀ █▀█ █ █ █▀▀ █ █ ▀█▀")
	screen.Press("Q")
	screen.WantNot("Hide a bug", "✗ PW5")

	screen = showSample(t, "implied.pict")
	chooseBug(screen, "choose a 2", "Safari", "touch")
	screen.Want("The rules exclude it", "17 of the 17 possible 2-way bugs")
}

func TestADrawnBugIsSecretUntilRevealed(t *testing.T) {
	screen := showSettings(t)
	chooseBug(screen, "draw a 3")
	caught := 0
	for round := 1; round <= 20; round++ {
		screen.Want("A secret bug needs 3 values", "Will some row catch it?", "24 of the 44")
		screen.WantNot("slips", "CAUGHT by")
		game, doc := screen.Shell.Guide().(*bugGame), modeOf(screen).doc
		verdict := "No row catches it"
		for _, row := range doc.Rows() {
			if row.Values.Holds(game.fault) {
				verdict, caught = "CAUGHT by "+row.ID, caught+1
				break
			}
		}
		if screen.Press(">"); verdict != "No row catches it" {
			screen.Want("A secret bug", verdict, "Can you tell its values?")
			screen.Press(">")
		}
		screen.Want("The bug needs "+doc.Model().Brief(game.fault), verdict)
		if game.caught != caught || game.drawn != round {
			t.Fatalf("the score is %d of %d, want %d of %s", game.caught, game.drawn, caught, model.Plural(round, "draw"))
		}
		screen.Press(">")
	}
}
