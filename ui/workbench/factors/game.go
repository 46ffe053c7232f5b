package factors

import "pairlab/ui/workbench"

// game is what the games share as a workbench.Guide.
type game struct{ *scene }

func (g game) pick() {
	g.shell.Pick(workbench.Picker{Title: "Games", Options: []workbench.Option{
		{Name: "beat the engine", Detail: "build a suite by hand, in as few rows as you can", Run: g.beatTheEngine},
		{Name: "hide a bug", Detail: "see which rows catch a bug, and which bugs they miss", Run: g.pickBug},
	}})
}

func leaveGame(run func()) workbench.Key {
	return workbench.Key{Keys: []string{"Q"}, Name: "leave game", Label: func() string { return "leave" }, Help: "End the game.",
		Run: run}
}

// playing ends the game if another document has been opened.
func (g game) playing() bool {
	if open, ok := g.shell.Mode().(*Mode); !ok || open.scene != g.scene {
		g.shell.SetGuide(nil)
	}
	return g.shell.Guide() != nil
}
