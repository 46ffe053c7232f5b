package factors

import (
	"fmt"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// beatGame has the user build a suite by hand, against the engine's count and the bound.
type beatGame struct {
	game
	// before encodes the document as it was when the game began.
	before func() ([]byte, error)
	// hinted is the revision for which a hint was asked.
	hinted int
	// helped says that the engine has added rows, to a suite that had byHand.
	helped bool
	byHand int
	// finished says that the suite has been complete.
	finished bool
}

func (g game) beatTheEngine() {
	next := &beatGame{game: g, before: g.doc.Snapshot(), hinted: -1}
	if running, again := g.shell.Guide().(*beatGame); again {
		next.before = running.before
	}
	g.doc.ClearRows()
	g.shell.Zoom(false)
	g.shell.Reveal(pairsTab)
	g.shell.Focus(suiteTab)
	g.shell.SetGuide(next)
}

// Observe notes when the suite is the engine's, and when an undo has taken the engine's rows back.
func (g *beatGame) Observe() {
	switch {
	case !g.playing():
	case !g.doc.ByHand():
		g.helped = true
	case !g.doc.Busy() && g.doc.Size() <= g.byHand:
		g.helped = false
	}
	if goal := g.settled(g.doc.Strength()); goal != nil && goal.Missing == 0 {
		g.finished = true
	}
	if !g.helped {
		g.byHand = g.doc.Size()
	}
}

func (g *beatGame) giveUp() {
	g.helped = true
	g.doc.FillGaps()
}

// over reports whether the suite has been complete, so that the engine's score spoils nothing.
func (g *beatGame) over() bool { return g.finished || g.helped }

// Stage implements workbench.Stager. The header and W would give the bound away.
func (g *beatGame) Stage() workbench.Stage {
	stage := workbench.Stage{Views: []string{suiteTab, pairsTab}}
	if !g.over() {
		stage.HideFigures, stage.Forbidden = true, []string{"W"}
	}
	return stage
}

// Headline implements workbench.Headliner.
func (g *beatGame) Headline() workbench.Headline {
	return tupleHeadline(g.doc.Coverage(g.doc.Strength()), tupleNoun(requiredStrength(g.doc)))
}

func (g *beatGame) Title() string { return "Beat the engine" }

func (g *beatGame) Keys() []workbench.Key {
	// Whatever could save the game's rows over the user's own suite ends the game first.
	leave := leaveGame(g.leave)
	leave.Keys = append(leave.Keys, "s", "ctrl+s", "q", "ctrl+c", "o", "O", "L", "ctrl+n")
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add a row", Disabled: g.needSuiteFocus, Run: rowEditor{g.scene}.addRowByHand,
			Help: "Pick a value for each factor in turn."},
		{Keys: []string{"i"}, Name: "hint", Run: func() { g.hinted = g.doc.Revision() }, Help: "Name something that is still missing."},
		{Keys: []string{"f"}, Name: "give up", Disabled: g.needGaps, Run: g.giveUp, Help: "Let the engine finish your suite."},
		leave,
	}
}

func (g *beatGame) needSuiteFocus() string {
	if g.shell.Focused() != suiteTab {
		return "rows are added in pane 4"
	}
	return g.needValidModel()
}

func (g *beatGame) leave() {
	restore := func() {
		g.shell.SetGuide(nil)
		data, err := g.before()
		if err == nil {
			err = g.doc.Restore(data)
		}
		g.shell.Fail(err)
	}
	g.shell.Confirm("This ends the game. What shall stay on screen?",
		workbench.Answer{Key: "b", Name: "the model and suite from before the game", Run: restore},
		workbench.Answer{Key: "k", Name: "my rows", Run: func() { g.shell.SetGuide(nil) }})
}

func (g *beatGame) Text() widget.Text {
	goal, noun := g.doc.Coverage(g.doc.Strength()), tupleNoun(requiredStrength(g.doc))
	if goal == nil || goal.Audit == nil {
		return widget.Plain("Counting" + theme.GlyphBusy + "\n")
	}
	rows := g.doc.Size() - len(goal.Invalid)
	score := widget.Plain("You: ").Add(theme.Bold, model.Plural(rows, "row")).Add(theme.Plain, ", ").
		Add(goalTone(goal)|theme.Bold, fraction(goal)+" "+noun+"s")
	bound, _ := g.bound()
	if bound == 0 {
		return score.Add(theme.Muted, "   The engine is thinking"+theme.GlyphBusy+"\n")
	}
	if g.over() {
		score = score.Add(theme.Plain, "   Engine: ").Add(theme.Bold, model.Plural(g.doc.Best(), "row")).
			Add(theme.Plain, "   No suite has fewer than ").Add(theme.Bold, fmt.Sprint(bound)).Add(theme.Plain, "\n")
	} else {
		score = score.Add(theme.Muted, "   The engine's score shows when you finish.\n")
	}
	if g.helped {
		return score.Add(theme.Warn|theme.Bold, "The engine made some of these rows.").Add(theme.Plain,
			" u takes them back, and B starts again.")
	}
	if goal.Missing == 0 {
		return score.Append(verdict(rows, g.doc.Best(), bound))
	}
	if g.hinted == g.doc.Revision() {
		for tuple := range goal.Tuples(engine.Missing, 0) {
			return score.Add(theme.Warn|theme.Bold, "Hint: ").Add(theme.Plain, "no row has "+goal.Model.Describe(tuple)+" yet.")
		}
	}
	return score.Add(theme.Plain, "Cover every "+noun+" in as few rows as you can: "+model.Plural(goal.Missing, noun)+" to go.")
}

func verdict(rows, best, bound int) widget.Text {
	won := func(words string) widget.Text { return widget.S(theme.Good|theme.Bold, theme.GlyphPassed+" "+words) }
	switch {
	case rows < best:
		return won("You beat the engine by " + model.Plural(best-rows, "row") + "!")
	case rows <= bound:
		return won("Perfect: you match the engine, and nobody can do better. W says why.")
	case rows == best:
		return won("You match the engine. A smaller suite may still exist.")
	}
	return widget.S(theme.Warn|theme.Bold, "Complete, but "+model.Plural(rows-best, "row")+" over.").Add(theme.Plain,
		" Remove a row, and edit the others to cover its pairs.")
}
