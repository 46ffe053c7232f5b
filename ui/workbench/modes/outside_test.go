package modes

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/factors"
	"pairlab/ui/workbench/machines"
)

// fileNames are all that is ever typed into a file picker, so that each file is in the test's folder.
var fileNames = strings.Fields("a a a.pict a.csv a.xlsx a.md a.mmd a.rel a.html missing/a.tsv")

func TestRandomUseOfFilesLessonsAndGames(t *testing.T) {
	sealOff(t)
	for i, k := range kinds() {
		t.Run(k.title, func(t *testing.T) {
			m := newMonkey(showSample(t, k.samples()[0]), rand.New(rand.NewPCG(*stressSeed, uint64(i))))
			for range 2 * *stressActions {
				mode := m.Shell.Mode()
				m.actOutside()
				m.WantNot("a bug in pairlab")
				if m.Shell.Mode() != mode {
					m = newMonkey(m.Screen, m.random)
				}
			}
			m.Shell.SetGuide(nil)
			m.rest()
			switch mode := m.Shell.Mode().(type) {
			case *machines.Mode:
				auditTour(t, m.Screen, mode.Document())
			case *factors.Mode:
				auditSuite(t, m.Screen, mode.Document())
			}
		})
	}
}

// actOutside is act with the keys that use files, open another document or start a guide.
// It is never hurried, so it knows which dialog gets each key.
func (m monkey) actOutside() {
	switch chance := m.random.IntN(100); {
	case m.Shell.PickingFile() && chance < 80:
		m.Press("ctrl+u")
		m.Paste(m.oneOf(fileNames))
		m.Press("enter")
	case m.Shell.InDialog() && !m.Shell.PickingFile() && chance < 60:
		m.Press(m.oneOf(strings.Fields("down down down enter enter enter y d s o")))
	case m.Shell.InDialog() || chance < 40:
		m.act()
	case chance < 60 && m.Shell.Guide() != nil:
		m.Press(m.oneOf(strings.Fields("> > > < i")))
	case chance < 70:
		m.Press(":")
		m.Paste(m.oneOf(m.commandsWithNoKey()))
		m.Press("enter")
	case chance < 73:
		m.runMissingProgram()
	default:
		m.Press(m.oneOf(strings.Fields("E y x H s S o O L L B B Q ctrl+n")))
	}
}

func (m monkey) commandsWithNoKey() (names []string) {
	groups, common := m.Shell.KeyTable()
	for _, group := range append(groups, workbench.KeyGroup{Keys: common}) {
		for _, key := range group.Keys {
			if len(key.Keys) == 0 && !strings.Contains(key.Name, "run") {
				names = append(names, key.Name)
			}
		}
	}
	return names
}

func (m monkey) runMissingProgram() {
	if _, asks := m.Shell.Mode().(*factors.Mode); asks {
		if m.Press("R"); m.Shell.InDialog() {
			m.Press("ctrl+u")
			m.Paste("no-such-program {ID}")
			m.Press("enter", "enter")
			m.Shell.Dismiss()
		}
	}
}
