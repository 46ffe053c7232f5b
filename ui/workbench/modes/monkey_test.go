package modes

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// monkey uses the workbench at random, with every key of the open mode's table
// but those that reach outside the program.
type monkey struct {
	*screentest.Screen
	random *rand.Rand
	keys   []string
}

var (
	// outsideKeys run commands and editors, use files and the clipboard, open
	// another document, quit, or lead to any of these. actOutside presses them with care.
	outsideKeys = strings.Fields("R E y x H s S ctrl+s o O L B Q ctrl+n q ctrl+c : ctrl+p")
	// usualKeys are pressed more often, and hold those of the prompts.
	usualKeys = strings.Fields(`1 2 3 4 5 5 ] down down down right right enter enter enter enter esc esc esc space space a a d
		tab backspace ctrl+u ctrl+t ctrl+w`)
	pastes = []string{
		"X: 1, 2\nY: да, 浏览器, 👩‍💻", "a | b (3)", "~bad", "\x1b[2J\t\a",
		`IF [Role] = "viewer" THEN [Locale] = "en";`, `[X] = 1`,
		"[os] <> ", "{ X, Y } @ 2", "{X} and {ID}", "Idle --> Busy : go", "3", strings.Repeat("long ", 60),
	}
)

// sealOff leaves a stray key no program to find and no file to harm.
func sealOff(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"PATH", "HOME", "SHELL", "EDITOR", "VISUAL"} {
		t.Setenv(name, folder)
	}
}

func newMonkey(screen *screentest.Screen, random *rand.Rand) monkey {
	m := monkey{Screen: screen, random: random}
	screen.Strict = true
	groups, common := screen.Shell.KeyTable()
	for _, group := range append(groups, workbench.KeyGroup{Keys: common}) {
		for _, key := range group.Keys {
			if len(key.Keys) > 0 && !slices.Contains(outsideKeys, key.Keys[0]) {
				m.keys = append(m.keys, key.Keys[0])
			}
		}
	}
	return m
}

func (m monkey) oneOf(choices []string) string { return choices[m.random.IntN(len(choices))] }

func (m monkey) act() {
	width, height := m.Size()
	switch chance := m.random.IntN(100); {
	case m.Shell.PickingFile():
		m.Press("esc")
	case chance < 3:
		m.Resize(1+m.random.IntN(200), 1+m.random.IntN(60))
	case chance < 4:
		m.Resize(1+m.random.IntN(12), 1+m.random.IntN(12))
	case chance < 5:
		m.Resize(1, 1)
	case chance < 9:
		m.Resize(80, 24)
	case chance < 16 && height > 1:
		// The footer is spared, since its buttons are keys.
		m.Click(m.random.IntN(width), m.random.IntN(height-1))
	case chance < 19:
		wheel := tea.MouseButtonWheelUp + tea.MouseButton(m.random.IntN(4))
		m.Send(tea.MouseMsg{X: m.random.IntN(width), Y: m.random.IntN(height), Button: wheel})
	case chance < 25:
		m.Paste(m.oneOf(pastes))
	case chance < 60:
		m.Press(m.oneOf(usualKeys))
	default:
		m.Press(m.oneOf(m.keys))
	}
}

// rest closes any dialog, and waits for the jobs.
func (m monkey) rest() {
	for m.Hurried = false; m.Shell.InDialog(); {
		m.Press("esc")
	}
	m.Resize(120, 40)
}
