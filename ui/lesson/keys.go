package lesson

import (
	"fmt"
	"slices"

	"pairlab/ui/workbench"
)

// Keys gives the key that offers the lessons in every mode.
func Keys(shell *workbench.Shell) []workbench.Key {
	return []workbench.Key{{Keys: []string{"L"}, Name: "lessons", Footer: true, Run: func() { Offer(shell) },
		Help: "Take a guided lesson, or open a lesson file. In one, > goes on or skips, < goes back, i gives a hint and Q leaves."}}
}

// Offer lets the user choose a lesson. After one, it proposes the next.
func Offer(shell *workbench.Shell) {
	lessons, err := BuiltIn()
	if err != nil {
		shell.Fail(err)
		return
	}
	picker := workbench.Picker{Title: "Lessons"}
	if p, playing := shell.Guide().(*Player); playing {
		picker.Selected = slices.IndexFunc(lessons, func(l *Lesson) bool { return l.Name == p.lesson.Name })
		if p.finished() || picker.Selected < 0 {
			picker.Selected = (picker.Selected + 1) % len(lessons)
		}
	}
	for i, l := range lessons {
		picker.Options = append(picker.Options, workbench.Option{Name: fmt.Sprintf("%2d  %s", i+1, l.Title), Detail: l.Summary,
			Run: func() { shell.Leave(func() { shell.Fail(Start(shell, l)) }) }})
	}
	picker.Options = append(picker.Options, workbench.Option{Name: "    A lesson file", Detail: "Open one that you or your teacher wrote",
		Run: func() { shell.Leave(func() { pickFile(shell) }) }})
	shell.Pick(picker)
}

func pickFile(shell *workbench.Shell) {
	shell.PickFile(workbench.FilePicker{Title: "Open a lesson", Accept: func(path string) error {
		l, err := readFile(path, "")
		if err != nil {
			return err
		}
		return Start(shell, l)
	}})
}

// Keys implements workbench.Guide.
func (p *Player) Keys() []workbench.Key {
	if p.pressing {
		return nil
	}
	unless := func(able bool, why string) func() string {
		return func() string {
			switch {
			case len(p.script) > 0:
				return "the lesson is still pressing keys"
			case !able:
				return why
			}
			return ""
		}
	}
	return []workbench.Key{
		{Keys: []string{">", "."}, Name: "next step", Label: p.nextLabel, Disabled: unless(true, ""), Run: p.next,
			Help: "Go on; before the goal is reached, skip to its solution."},
		{Keys: []string{"<", ","}, Name: "step back", Label: func() string { return "back" }, Disabled: unless(p.step > 0, "this is the first step"), Run: p.back,
			Help: "Take the step before again."},
		{Keys: []string{"i"}, Name: "hint", Disabled: unless(!p.reached && p.current().Hints != nil, "there is no hint here; > goes on"), Run: func() { p.hints++ },
			Help: "Show a hint; once more, the next one."},
		{Keys: []string{"Q"}, Name: "leave lesson", Label: func() string { return "leave" }, Run: func() { p.shell.SetGuide(nil) },
			Help: "End the lesson, and keep its files open."},
	}
}

func (p *Player) finished() bool { return p.reached && p.step == len(p.lesson.Steps)-1 }

func (p *Player) nextLabel() string {
	switch {
	case p.finished():
		return "more lessons"
	case p.reached:
		return "next"
	}
	return "skip"
}

func (p *Player) next() {
	switch {
	case p.finished():
		Offer(p.shell)
	case p.reached:
		p.begin(p.step + 1)
	case p.current().Solution == nil:
		p.passOver()
	default:
		p.withTrust(func() { p.seek(p.step, true) }, p.passOver)
	}
}

// passOver skips a step without solving it.
func (p *Player) passOver() {
	if p.step == len(p.lesson.Steps)-1 {
		Offer(p.shell)
	} else {
		p.begin(p.step + 1)
	}
}

func (p *Player) back() {
	target := p.step - 1
	replay := func() { p.seek(target, false) }
	if slices.ContainsFunc(p.lesson.Steps[p.lesson.opening(target):target], func(s Step) bool { return s.Solution != nil }) {
		p.withTrust(replay, func() { p.begin(target) })
	} else {
		replay()
	}
}

// withTrust asks before the keys of someone else's lesson are pressed for the first time.
func (p *Player) withTrust(replay, otherwise func()) {
	if p.trusted {
		replay()
		return
	}
	p.shell.Confirm("To skip or go back, the lesson presses the keys that its author wrote. They can do all that you can, such as run a program or save a file.",
		workbench.Answer{Key: "y", Name: "I trust this lesson: press its keys", Run: func() { p.trusted = true; replay() }},
		workbench.Answer{Key: "n", Name: "only turn the page", Run: otherwise})
}
