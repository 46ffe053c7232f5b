package machines_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"pairlab/engine/tour"
	"pairlab/model/machine/machinetest"
	"pairlab/ui/workbench/machines"
	"pairlab/ui/workbench/screentest"
)

var walks = flag.Int("walks", 2, "how many walks of random keys each sample gets")

var (
	randomKeys = strings.Fields(`1 1 2 3 4 4 5 5 5 up down down down left right right home end enter enter enter esc
		space space a a e d I X _ % { M ^ $ p f r + - - t u U v z w`)
	randomTexts = []string{"Zero", "Off", "N/A", "-", "3", "Да, 浏览器", "count", "power, play", "Full [x] / y; Zero",
		"A --> Full : count", "[*]", "A -> [*] : end", "\x1b[2J",
		"Zero [n > 3] / n += 2"}
)

func TestRandomEditsKeepTheFiguresTrueAndCanBeUndone(t *testing.T) {
	for _, name := range []string{"counter.mmd", "player.puml"} {
		t.Run(name, func(t *testing.T) {
			text := machinetest.SampleText(t, name)
			s := open(t, 80, 24, name, text)
			mode, _ := s.Shell.Mode().(*machines.Mode)
			for seed := range uint64(*walks) {
				random := rand.New(rand.NewPCG(seed, 1))
				for range 200 {
					if s.Hurried = random.IntN(4) == 0; s.Shell.InDialog() && random.IntN(2) == 0 {
						s.Paste(randomTexts[random.IntN(len(randomTexts))])
						s.Press("enter")
					}
					s.Press(randomKeys[random.IntN(len(randomKeys))])
				}
				s.Hurried = false
				s.Press("esc", "esc")
				checkAgainstFreshAudit(t, s, mode)
				for _, ok := mode.Undo(); ok; _, ok = mode.Undo() {
				}
				if s.Press("esc"); mode.Unsaved() || mode.Document().Source().Content != text {
					t.Fatalf("seed %d: undo does not lead back:\n%s", seed, s.Frame())
				}
			}
		})
	}
}

func checkAgainstFreshAudit(t *testing.T, s *screentest.Screen, mode *machines.Mode) {
	t.Helper()
	doc := mode.Document()
	m := machinetest.Read(t, doc.Source().Name, doc.Source().Content)
	if within := doc.Settings().Within; within != "" {
		m, _ = m.Within(within)
	}
	if doc.Answer().Goal == nil {
		return
	}
	tests, _ := tour.PlayAll(m, doc.Scripts())
	if fresh, err := tour.Audit(m, tests, doc.Settings().Level); err != nil || fresh.Ratio() != s.Figure("goal") {
		t.Fatalf("a fresh audit gives %s (%v):\n%s\n%s", fresh.Ratio(), err, s.Frame(), doc.Source().Content)
	}
}
