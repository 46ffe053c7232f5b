package lesson

import (
	"fmt"
	"slices"

	"pairlab/ui/theme"
	"pairlab/ui/workbench"
)

// stepsKey lists a lesson's steps, to jump to one.
const stepsKey = ";"

// Keys gives the key that offers the lessons in every mode.
func Keys(shell *workbench.Shell) []workbench.Key {
	return []workbench.Key{{Keys: []string{"L"}, Name: "lessons", Footer: true, Run: func() { Offer(shell) },
		Also: "learn tutorial course guide exercises homework", Help: "Take a guided lesson, or do an exercise."}}
}

// Mark is a tick for a finished lesson, and else a space.
func (b Bookmark) Mark() string {
	if b.Finished {
		return theme.GlyphPassed
	}
	return " "
}

// Offer lets the user choose a lesson. It proposes the one that is open until that is finished, and then the next that is not.
func Offer(shell *workbench.Shell) {
	lessons, err := BuiltIn()
	if err != nil {
		shell.Fail(err)
		return
	}
	picker, progress, from := workbench.Picker{Title: "Lessons and exercises"}, ReadProgress(shell.ProgressFile()), 0
	if p, playing := shell.Guide().(*Player); playing {
		if from = max(slices.IndexFunc(lessons, func(l *Lesson) bool { return l.Name == p.lesson.Name }), 0); p.finished() {
			from = (from + 1) % len(lessons)
		}
	}
	picker.Selected = from + max(slices.IndexFunc(lessons[from:], func(l *Lesson) bool { return !progress.Of(l).Finished }), 0)
	for i, l := range lessons {
		mark, detail := progress.Of(l), l.Summary
		if mark.Step > 0 {
			detail = fmt.Sprintf("Go on at step %d of %d", mark.Step+1, len(l.Steps))
		}
		picker.Options = append(picker.Options, workbench.Option{Name: fmt.Sprintf("%2d %s %s", i+1, mark.Mark(), l.Title), Detail: detail,
			Run: func() { shell.Leave(func() { shell.Fail(Resume(shell, l)) }) }})
	}
	picker.Options = append(picker.Options, workbench.Option{Name: "     A lesson file",
		Detail: "Open one that you or your teacher wrote",
		Run:    func() { shell.Leave(func() { pickFile(shell) }) }})
	shell.Pick(picker)
}

func (p *Player) pickStep() {
	picker := workbench.Picker{Title: "Go to a step", Selected: p.step}
	for i, step := range p.lesson.Steps {
		picker.Options = append(picker.Options, workbench.Option{Name: fmt.Sprintf("%d  %s", i+1, step.Title), Run: func() {
			p.shownAnswer = p.shownAnswer || p.lesson.Exercise && i > p.step
			p.afresh(func() { p.seek(i, false) })
		}})
	}
	p.shell.Pick(picker)
}

func pickFile(shell *workbench.Shell) {
	shell.PickFile(workbench.FilePicker{Title: "Open a lesson", Accept: func(path string) error {
		l, err := readFile(path, shell.Encoding())
		if err != nil {
			return err
		}
		return Resume(shell, l)
	}})
}

// Keys implements workbench.Guide.
func (p *Player) Keys() []workbench.Key {
	leave := workbench.Key{Keys: []string{"Q"}, Name: "leave lesson", Label: func() string { return "leave" },
		Run:  func() { p.shell.SetGuide(nil) },
		Help: "End the lesson, and keep its files open."}
	if p.script != nil && p.script.pressing {
		return nil
	}
	if p.script != nil {
		return []workbench.Key{p.waitKey(), leave}
	}
	back, target := "back", p.step-1
	if label, _ := p.astray(); label != "" && !p.current().Question {
		back, target = "retry", p.step
	}
	return []workbench.Key{
		{Keys: []string{">", "."}, Name: "next step", Label: p.nextLabel, Run: p.next,
			Help: "Go on; before the goal is reached, skip to its solution."},
		{
			Keys:  []string{"<", ","},
			Name:  "step back",
			Label: func() string { return back },
			Disabled: unless(target >= 0,
				"this is the first step"),
			Run:  func() { p.afresh(func() { p.seek(target, false) }) },
			Help: "Go back one step. After a wrong move, start this step again.",
		},
		{Keys: []string{"i"}, Name: "hint", Disabled: unless(!p.reached && p.current().Hints != nil,
			"there is no hint here; > goes on"), Run: func() { p.hints++ },
			Help: "Show a hint; once more, the next one."},
		{Keys: []string{stepsKey}, Name: "go to a step", Label: func() string { return "steps" }, Run: p.pickStep,
			Help: "Jump to any step of the lesson."},
		leave,
	}
}

// unless is a Key.Disabled that gives a reason where the key is not able to act.
func unless(able bool, why string) func() string {
	if able {
		return nil
	}
	return func() string { return why }
}

// waitKey takes every key but those that quit, since any would get between the solution's.
func (p *Player) waitKey() workbench.Key {
	wait := workbench.Key{Keys: []string{">", ".", "<", ",", "i", stepsKey}, Name: "solving" + theme.GlyphBusy,
		Run: p.askToWait}
	groups, keys := p.shell.KeyTable()
	for _, group := range groups {
		keys = slices.Concat(keys, group.Keys)
	}
	for _, key := range keys {
		if !slices.Contains(key.Keys, "ctrl+c") {
			wait.Keys = append(wait.Keys, key.Keys...)
		}
	}
	return wait
}

func (p *Player) askToWait() {
	p.script.askedToWait = true
	p.shell.Say("One moment: the lesson is pressing keys.")
}

func (p *Player) finished() bool { return p.reached && p.step == len(p.lesson.Steps)-1 }

func (p *Player) nextLabel() string {
	switch {
	case p.finished():
		return "more lessons"
	case p.reached:
		return "next"
	case p.current().Question || p.lesson.Exercise:
		return "show answer"
	}
	return "skip"
}

func (p *Player) next() {
	switch {
	case !p.reached && p.work.changed() && !p.shell.Settled():
		p.shell.Say("One moment: your last change may reach the goal.")
	case p.asking():
		p.play(p.step, append(p.solving(p.step), p.checkSolved))
	case !p.reached && (p.current().Solution != nil || p.current().Check != "") && p.step != p.passable:
		p.skip()
	case p.step == len(p.lesson.Steps)-1:
		Offer(p.shell)
	case p.lesson.Steps[p.step+1].Open != nil:
		p.afresh(func() { p.begin(p.step + 1) })
	default:
		p.begin(p.step + 1)
	}
}

// skip solves the step on show. Where nothing has been changed it tries the solution right there,
// so that the steps before do not flash by.
func (p *Player) skip() {
	if p.lesson.Exercise || p.work.edits() > 0 || p.shell.Focused() != p.home || !p.Scratch() {
		p.afresh(func() { p.seek(p.step, true) })
		return
	}
	p.play(p.step, slices.Concat([]func(){p.shell.Dismiss}, p.solving(p.step), []func(){func() {
		if _, unmet := p.unmet(p.figures()); unmet {
			p.seek(p.step, true)
		} else {
			p.checkSolved()
		}
	}}))
}

// afresh calls reopen once nothing of the student's own would be lost against their will.
func (p *Player) afresh(reopen func()) {
	if !p.mode.Unsaved() || p.Scratch() {
		reopen()
		return
	}
	p.shell.Confirm("The lesson is about to open its own files again, and you have made changes of your own.",
		workbench.Answer{Key: "d", Name: "discard them, and go on", Run: reopen},
		workbench.Answer{Key: "s", Name: "save them first", Run: func() { p.mode.Save(reopen) }})
}
