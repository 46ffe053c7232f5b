package modes

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/engine"
	"pairlab/ui/workbench/factors"
	"pairlab/ui/workbench/screentest"
)

var (
	stressActions = flag.Int("actions", 150, "how many random actions each sample gets")
	stressSeed    = flag.Uint64("seed", 1, "the seed of the random actions")
)

// monkey uses the workbench at random. It leaves alone the keys that reach
// outside the program: files, the clipboard, editors and commands.
type monkey struct {
	*screentest.Screen
	random *rand.Rand
}

var (
	monkeyKeys = strings.Fields(`1 2 3 4 5 5 tab [ ] up down down down left right right pgup pgdown home end enter enter enter esc esc
		space space a a e d d J K p w W f r + - t u U z P / n ! F * c ~ = A b D v 0 I @ $ m , . backspace ctrl+u ctrl+t`)
	monkeyPastes = []string{
		"X: 1, 2\nY: да, 浏览器, 👩‍💻", "a | b (3)", "\x1b[2J\t", `IF [Role] = "viewer" THEN [Locale] = "en";`,
		"[os] <> ", "{ X, Y } @ 2", "Idle --> Busy : go", "3", strings.Repeat("long ", 60),
	}
)

func (m monkey) act() {
	switch chance := m.random.IntN(100); {
	case chance < 3:
		m.Resize(1+m.random.IntN(200), 1+m.random.IntN(60))
	case chance < 5:
		m.Resize(1+m.random.IntN(12), 1+m.random.IntN(12))
	case chance < 9:
		m.Resize(80, 24)
	case chance < 15:
		// The footer is spared, since its buttons save and quit.
		if lines := strings.Count(m.Frame(), "\n"); lines > 0 {
			m.Click(m.random.IntN(100), m.random.IntN(lines))
		}
	case chance < 18:
		m.Send(tea.MouseMsg{X: m.random.IntN(100), Y: m.random.IntN(30), Button: tea.MouseButtonWheelDown})
	case chance < 23:
		m.Paste(monkeyPastes[m.random.IntN(len(monkeyPastes))])
	default:
		m.Press(monkeyKeys[m.random.IntN(len(monkeyKeys))])
	}
}

func (m monkey) rest() {
	for m.Hurried = false; m.Shell.InDialog(); {
		m.Press("esc")
	}
	m.Resize(80, 24)
}

func TestRandomUseKeepsTheFiguresTrueAndCanBeUndone(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, sample := range Config().Samples {
		t.Run(sample.Name, func(t *testing.T) {
			m := monkey{showSample(t, sample), rand.New(rand.NewPCG(*stressSeed, uint64(i)))}
			// A long walk is many short ones, so that the model stays small.
			for walk := range slices.Chunk(make([]struct{}, *stressActions), 150) {
				start := m.Shell.Mode().Figures()
				for range walk {
					m.Hurried = m.random.IntN(8) > 0
					m.act()
				}
				m.rest()
				checkAgainstFreshAudit(t, m.Screen)
				for _, ok := m.Shell.Mode().Undo(); ok; _, ok = m.Shell.Mode().Undo() {
				}
				if m.rest(); m.Shell.Mode().Unsaved() || m.Figure("rows") != start["rows"] || m.Figure("pairs") != start["pairs"] {
					t.Fatalf("undo leads to %v, not to %v:\n%s", m.Shell.Mode().Figures(), start, m.Frame())
				}
			}
		})
	}
}

func checkAgainstFreshAudit(t *testing.T, screen *screentest.Screen) {
	t.Helper()
	mode, ok := screen.Shell.Mode().(*factors.Mode)
	if !ok || mode.Document().Problem() == nil {
		return
	}
	doc := mode.Document()
	problem, err := engine.Compile(context.Background(), doc.Model(), doc.Settings().Strength)
	if err != nil {
		t.Fatal(err)
	}
	audit, err := problem.Audit(context.Background(), doc.Values())
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprint(audit.Covered, audit.Missing, audit.Impossible)
	if got := screen.Figure("goal.covered") + " " + screen.Figure("goal.missing") + " " + screen.Figure("goal.impossible"); got != want {
		t.Fatalf("covered, missing and impossible are %s on screen and %s in a fresh audit:\n%s", got, want, screen.Frame())
	}
}
