package factors

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// bugGame hides a fault that some values trigger together, and shows which rows catch it.
type bugGame struct {
	game
	width model.Strength
	// fault belongs to a model; it is nil until one is drawn.
	fault model.Tuple
	of    *model.Model
	stage stage

	// hunt is of the audit shown.
	hunt  *compare.Hunt
	shown *factordoc.Coverage
	hunts jobs.Value[*factordoc.Coverage, huntResult]
	// drawn counts the secret faults that the suite has been tried on, and caught those that it caught.
	drawn, caught int
}

// stage is how much is known of a fault. A drawn one goes through them in turn, so that a class can guess.
type stage int

const (
	revealed stage = iota
	// untried keeps even the suite's verdict secret.
	untried
	// tried shows the rows that catch the fault, but not its values.
	tried
)

const widestFault = 3

func (g game) pickBug() {
	var draw, choose []workbench.Option
	for width := range model.Strength(min(len(engine.Inputs(g.doc.Model())), widestFault)) {
		width++
		needs := "that needs " + model.Plural(int(width), "value")
		draw = append(draw, workbench.Option{Name: fmt.Sprintf("draw a %d-way bug", width), Detail: "a secret one " + needs,
			Run: func() { g.hideBug(width, nil) }})
		choose = append(choose, workbench.Option{Name: fmt.Sprintf("choose a %d-way bug", width), Detail: "your own, " + needs,
			Run: func() { g.chooseBug(g.doc.Model(), width, nil) }})
	}
	g.shell.Pick(workbench.Picker{Title: "Hide a bug", Options: append(draw, choose...), Selected: len(draw) - 1})
}

// chooseBug asks for the values that the fault still lacks.
func (g game) chooseBug(of *model.Model, width model.Strength, chosen model.Tuple) {
	if len(chosen) == int(width) {
		slices.SortFunc(chosen, func(a, b model.Choice) int { return int(a.Factor - b.Factor) })
		if g.doc.Model() == of {
			g.hideBug(width, chosen)
		}
		return
	}
	picker := workbench.Picker{Title: fmt.Sprintf("The bug needs (%d of %d)", len(chosen)+1, width), Narrow: true}
	for _, f := range engine.Inputs(of) {
		if slices.ContainsFunc(chosen, func(c model.Choice) bool { return c.Factor == f }) {
			continue
		}
		for v := range of.Factors[f].Values {
			choice := model.Choice{Factor: f, Value: model.ValueID(v)}
			picker.Options = append(picker.Options, workbench.Option{Name: of.Describe(model.Tuple{choice}),
				Run: func() { g.chooseBug(of, width, append(chosen, choice)) }})
		}
	}
	g.shell.Pick(picker)
}

func (g game) hideBug(width model.Strength, fault model.Tuple) {
	// The room guesses from the rows, so they get the whole screen.
	g.shell.Focus(suiteTab)
	g.shell.Zoom(true)
	g.shell.SetGuide(&bugGame{game: g, width: width, fault: fault, of: g.doc.Model()})
}

func (g *bugGame) draw() {
	g.fault, g.of, g.stage = g.hunt.Draw(rand.New(rand.NewPCG(rand.Uint64(), 0))), g.shown.Model, untried
}

// try gives the verdict. Where no row fails there is nothing to guess from, so it reveals the fault too.
func (g *bugGame) try() {
	g.drawn, g.stage = g.drawn+1, revealed
	if rows, _ := g.hunt.Catchers(g.fault); len(rows) > 0 {
		g.caught, g.stage = g.caught+1, tried
		g.suite.Select(rows[0])
	}
}

func (g *bugGame) reveal() {
	g.stage = revealed
	if rows, _ := g.hunt.Catchers(g.fault); len(rows) > 0 {
		g.suite.Select(rows[0])
	}
}

func (g *bugGame) leave() {
	g.shell.SetGuide(nil)
	g.shell.Zoom(false)
}

func (g *bugGame) Title() string {
	if g.drawn > 0 {
		return fmt.Sprintf("Hide a bug · %d of %d caught", g.caught, g.drawn)
	}
	return "Hide a bug"
}

func (g *bugGame) Keys() []workbench.Key {
	next := workbench.Key{Keys: []string{">", "."}, Name: "draw another", Run: g.draw,
		Help: "Try the suite on the bug, reveal the bug, or draw another secret one.", Disabled: g.needHunt}
	switch g.stage {
	case untried:
		next.Name, next.Run = "run the rows", g.try
	case tried:
		next.Name, next.Run = "reveal it", g.reveal
	}
	return []workbench.Key{next, {Keys: []string{"B"}, Name: "other bugs", Disabled: g.needValidModel, Run: g.pickBug,
		Help: "Draw or choose a bug that needs more or fewer values."}, leaveGame(g.leave)}
}

func (g *bugGame) needHunt() string {
	if g.hunt == nil {
		return "the bugs are still being counted"
	}
	return ""
}

func (g *bugGame) Text() widget.Text {
	if g.hunt == nil {
		return widget.Plain("Counting the bugs" + theme.GlyphBusy)
	}
	text := widget.Plain("The bug needs ").Add(theme.Warn|theme.Bold, g.of.Brief(g.fault)).Add(theme.Plain, ".\n")
	if g.stage != revealed {
		text = widget.Plain("A secret bug needs " + model.Plural(int(g.width), "value") + " in one row.\n")
	}
	switch rows, possible := g.hunt.Catchers(g.fault); {
	case g.stage == untried:
		text = text.Add(theme.Bold, "Will some row catch it? Guess, then press ").Add(theme.Accent|theme.Bold, ">").Add(theme.Bold, ".")
	case !possible:
		text = text.Add(theme.Bold, "The rules exclude it: no user can meet it, and it does not count.")
	case len(rows) == 0:
		text = text.Add(theme.Bad|theme.Bold|theme.Inverse, " MISSED ").Add(theme.Bad|theme.Bold, " No row catches it: every row passes.")
	default:
		text = text.Add(theme.Good|theme.Bold|theme.Inverse, " CAUGHT ").Add(theme.Good|theme.Bold, " by "+idsOf(g.shown, rows)+".")
		if g.stage == tried {
			text = text.Add(theme.Plain, " Can you tell its values?")
		}
	}
	return text.Add(theme.Plain, "\nThis suite catches ").
		Add(theme.Bold, humanize.Comma(g.hunt.Caught)+" of the "+humanize.Comma(g.hunt.Possible)).
		Add(theme.Plain, fmt.Sprintf(" possible %d-way bugs: ", g.width)).
		Add(theme.Bold, model.Percent(g.hunt.Caught, g.hunt.Possible)).Add(theme.Plain, ".")
}

// huntResult carries its error, since that ends the game.
type huntResult struct {
	hunt *compare.Hunt
	err  error
}

func (g *bugGame) Observe() {
	goal := g.settled(g.doc.Strength())
	if !g.playing() || goal == nil {
		return
	}
	found, current := g.hunts.Get(g.shell.Scheduler, goal, func(ctx context.Context) huntResult {
		hunt, err := compare.NewHunt(ctx, goal.Problem, goal.Audit.Rows, g.width)
		return huntResult{hunt, err}
	})
	switch {
	case !current:
	case found.err != nil:
		g.leave()
		g.shell.Fail(found.err)
	default:
		g.hunt, g.shown = found.hunt, goal
		if g.fault == nil || g.of != goal.Model {
			g.draw()
		}
	}
}

// Light marks the rows that pass and fail, and the values of a fault which is no longer secret.
func (g *bugGame) Light(spot *spotlight) {
	if g.hunt == nil || g.stage == untried || g.of != g.doc.Model() {
		return
	}
	rows, _ := g.hunt.Catchers(g.fault)
	spot.Model, spot.Failing = g.of, map[factordoc.RowKey]bool{}
	for _, row := range rows {
		spot.Failing[g.shown.Rows[row].Key] = true
	}
	if g.stage == revealed && g.shell.Focused() == suiteTab {
		spot.Tuple = g.fault
	}
}

// Headline implements workbench.Headliner: the verdict, for the back of the room.
func (g *bugGame) Headline() workbench.Headline {
	if g.hunt == nil || g.stage == untried {
		return workbench.Headline{Figure: widget.Span{Text: "?", Style: theme.Accent}, Noun: "caught"}
	}
	switch rows, possible := g.hunt.Catchers(g.fault); {
	case len(rows) > 0:
		return workbench.Headline{Figure: widget.Span{Text: "CAUGHT", Style: theme.Good}}
	case possible:
		return workbench.Headline{Figure: widget.Span{Text: "MISSED", Style: theme.Bad}}
	}
	return workbench.Headline{}
}
