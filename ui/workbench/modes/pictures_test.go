package modes

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/screentest"
	"pairlab/ui/workbench/screentest/picture"
)

var pictures = flag.Bool("pictures", false, "write docs/pictures from the workbench")

func publish(t *testing.T, name string, svg []byte) {
	t.Helper()
	path := filepath.Join("../../../docs/pictures", name+".svg")
	if *pictures {
		if err := os.WriteFile(path, svg, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(path); err != nil {
		t.Errorf("%v; run this test with -pictures", err)
	}
}

func pose(t *testing.T, sample string, width, height int) *screentest.Screen {
	t.Helper()
	all := Config().Samples
	screen := showSample(t, all[slices.IndexFunc(all, func(s workbench.Sample) bool { return s.Name == sample })])
	screen.Resize(width, height)
	return screen
}

func TestPicturesOfTheCurve(t *testing.T) {
	const width, height = 120, 32
	screen := pose(t, "checkout", width, height)
	screen.Press("5", "]", "]", "]")
	screen.Want("[Curve]", "The first", "random")
	publish(t, "curve", picture.SVG(screen.Styled(), width, height, true))
}

func TestPicturesOfRemovingARow(t *testing.T) {
	const width, height = 100, 21
	screen := pose(t, "browsers", width, height)
	screen.Press("P")
	var stills []picture.Still
	keep := func(stays time.Duration) {
		stills = append(stills, picture.Still{Frame: screen.Styled(), Stays: stays})
	}
	screen.Press("down", "down")
	keep(time.Second)
	screen.Press("down")
	screen.Want("pairs 12/12", "Only in PW4")
	keep(2 * time.Second)
	screen.Press("space")
	screen.Want("pairs 9/12", "Firefox + en", "Firefox + viewer", "en + viewer")
	keep(4 * time.Second)
	publish(t, "remove-row", picture.Animation(stills, width, height, true))
}

func TestPicturesOfALesson(t *testing.T) {
	student := lessontest.Begin(t, Config(), "rules")
	student.Solve()
	student.Want(student.Lesson.Title)
	publish(t, "lesson", picture.SVG(student.Styled(), 80, 24, true))
}

func TestPicturesOfRealModels(t *testing.T) {
	const width, height = 120, 36
	loan := showExample(t, "loan.pict", width, height)
	loan.Press("down", "down", "space")
	loan.Want("T3 took")
	publish(t, "loan", picture.SVG(loan.Styled(), width, height, true))

	insurance := showExample(t, "insurance.pict", width, height)
	insurance.Command("light or dark")
	insurance.Press("5")
	insurance.Want("[Pairs]")
	publish(t, "insurance-light", picture.SVG(insurance.Styled(), width, height, false))
}
