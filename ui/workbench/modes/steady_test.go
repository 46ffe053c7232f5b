package modes

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model/modeltest"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// corners finds the top left corner of each pane, by its number.
func corners(screen *screentest.Screen) (found []image.Point) {
	for y, line := range strings.Split(screen.Frame(), "\n") {
		line = strings.ReplaceAll(line, "┏━", "╭─")
		for _, number := range "12345" {
			if before, _, ok := strings.Cut(line, "╭─ "+string(number)+" "); ok {
				found = append(found, image.Pt(ansi.StringWidth(before), y))
			}
		}
	}
	return found
}

func checkSteady(t *testing.T, screen *screentest.Screen) {
	t.Helper()
	for _, size := range []image.Point{{80, 24}, {120, 36}, {200, 55}} {
		screen.Resize(size.X, size.Y)
		for pane, keys := range []string{"down end", "down", "down", "down right space down space", "down"} {
			screen.Shell.Dismiss()
			screen.Shell.Focus(screen.Shell.Mode().Panes()[pane][0].Name)
			screen.Send(nil)
			before, frame := corners(screen), screen.Frame()
			if len(before) != workbench.PaneCount {
				t.Fatalf("found %d panes:\n%s", len(before), frame)
			}
			for _, key := range strings.Fields(keys) {
				if screen.Press(key); !slices.Equal(corners(screen), before) {
					t.Fatalf("%s moved a border:\n%s\n%s", key, frame, screen.Frame())
				}
			}
		}
	}
}

func TestCursorMovesAndSpaceMoveNoBorder(t *testing.T) {
	for _, sample := range Config().Samples {
		t.Run(sample.Name, func(t *testing.T) { checkSteady(t, showSample(t, sample)) })
	}
	for _, name := range []string{"loan.pict", "insurance.pict"} {
		t.Run(name, func(t *testing.T) { checkSteady(t, showExample(t, name, 80, 24)) })
	}
}

func TestNoBorderMovesOnModelsFromTheWild(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(modeltest.Shared(t, "pict"), "wild", "*.pict"))
	if len(paths) == 0 {
		t.Fatal("no model was found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { checkSteady(t, screentest.Open(t, open, 80, 24, path)) })
	}
}

func showExample(t *testing.T, name string, width, height int) *screentest.Screen {
	t.Helper()
	return screentest.Open(t, open, width, height, filepath.Join(modeltest.Shared(t, "examples"), name))
}

func TestTheFirstSuiteArrivesWithoutMovingABorder(t *testing.T) {
	screen := screentest.StartHurried(t, Config(), 120, 36, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{Paths: []string{filepath.Join(modeltest.Shared(t, "examples"), "loan.pict")}})
	})
	before, frame := corners(screen), screen.Frame()
	if screen.Settle(); !slices.Equal(corners(screen), before) {
		t.Errorf("the borders moved:\n%s\n%s", frame, screen.Frame())
	}
}

func TestTheFirstScreenWelcomesWithALiveSample(t *testing.T) {
	screen := screentest.Start(t, Config(), 80, 24, Welcome)
	screen.Want("Welcome", "A pair is", "L lessons", "live")
	for _, word := range []string{"learn", "tutorial"} {
		screen.Press(":", word)
		screen.Want("▸ lessons")
		screen.Press("esc")
	}
	screen.Press("ctrl+g")
	screen.Want("Glossary", "factor Something that can vary")
	screen.Press("esc", "esc")
	screen.WantNot("Welcome")
}
