package workbench

import (
	"errors"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Prompt asks for a line of text while the panes stay in view. Only Title and Accept are required.
type Prompt struct {
	Title, Text string
	// Hint stands below the text while it has no error.
	Hint string
	// InPlace edits where the focused pane's cursor is.
	InPlace   bool
	Highlight func(text string) widget.Text
	Complete  func(text string, caret int) widget.Completion
	// Change hears of each keystroke. If its error is a model.Diagnostic with
	// offsets in the text, that stretch is underlined and any Fix is offered.
	Change func(text string) error
	// Accept takes the text at Enter. An error keeps the prompt open.
	Accept func(text string) error
	Cancel func()
}

// Ask opens a prompt.
func (s *Shell) Ask(p Prompt) {
	editing := &prompt{Prompt: p, editor: widget.NewEditor(p.Text)}
	editing.offer()
	s.open(editing)
}

// Type puts text into the open prompt, as if the user had pasted it.
func (s *Shell) Type(text string) {
	if editing, ok := s.dialog.(*prompt); ok {
		editing.press(s, keystroke{text: text})
	}
}

// Remark gives the open prompt the outcome of a Change that was left to a job.
func (s *Shell) Remark(fault error) {
	if editing, ok := s.dialog.(*prompt); ok {
		editing.fault = fault
	}
}

type prompt struct {
	Prompt
	editor     widget.Editor
	fault      error
	completion widget.Completion
	choice     int
}

var (
	backChoiceKey = bind("shift+tab")
	takeFixKey    = bind("ctrl+t")
)

func (p *prompt) press(s *Shell, key keystroke) {
	before, options := p.editor.Text(), len(p.completion.Options)
	switch {
	case key.is(cancelKey):
		p.cancel(s)
		return
	case key.is(acceptKey):
		p.accept(s)
		return
	case key.is(nextKey):
		p.choice = (p.choice + 1) % max(options, 1)
		return
	case key.is(previousKey, backChoiceKey):
		p.choice = (p.choice + options - 1) % max(options, 1)
		return
	case key.is(completeKey):
		if options > 0 {
			p.editor.Replace(p.completion.Start, p.completion.End, p.completion.Options[p.choice])
		}
	case key.is(takeFixKey):
		if d := p.diagnostic(); d.Fix != "" {
			p.editor.Replace(d.Span.Start, d.Span.End, d.Fix)
		}
	default:
		key.edit(&p.editor)
	}
	if text := p.editor.Text(); text != before {
		p.fault = nil
		if p.Change != nil {
			p.fault = p.Change(text)
		}
	}
	p.offer()
}

func (p *prompt) offer() {
	if p.Complete != nil {
		p.completion, p.choice = p.Complete(p.editor.Text(), p.editor.Caret()), 0
	}
}

func (p *prompt) cancel(s *Shell) {
	s.dialog = nil
	if p.Cancel != nil {
		p.Cancel()
	}
}

func (p *prompt) accept(s *Shell) {
	// Accept may open the next dialog.
	s.dialog = nil
	p.fault = p.Accept(p.editor.Text())
	if p.fault != nil {
		s.dialog = p
	}
}

// diagnostic is the fault's place and fix; zero if it has none.
func (p *prompt) diagnostic() model.Diagnostic {
	if many, ok := errors.AsType[model.Diagnostics](p.fault); ok && len(many) > 0 {
		return many[0]
	}
	one, _ := errors.AsType[model.Diagnostic](p.fault)
	return one
}

func (p *prompt) keys(*Shell) []Key {
	keys := []Key{button("enter", "accept"), button("esc", "cancel")}
	if fix := p.diagnostic().Fix; fix != "" {
		keys = append(keys, button("ctrl+t", "take "+widget.Fit(fix, 20)))
	}
	if len(p.completion.Options) > 0 {
		keys = append(keys, button("tab", "complete"), button("down", "other choice"))
	}
	return append(keys, button("ctrl+u", "clear"))
}

// noteLines is the room for the hint or the error. It is fixed, so that the prompt does not jump.
func noteLines(width int) int {
	if width >= 140 {
		return 1
	}
	return 2
}

func (p *prompt) height(width int) int {
	lines := 1 + noteLines(width)
	if p.Complete != nil {
		lines++
	}
	return lines
}

func (*prompt) dims() bool { return false }

func (p *prompt) view(s *Shell, screen widget.Canvas, under string) string {
	drawer := s.drawer(screen, p.height(screen.W))
	c := drawer.Inset(1)
	field := c.Sub(c.Put(0, 0, theme.Accent|theme.Bold, widget.Fit(p.Title, c.W/2)+" "), 0, c.W, 1)
	if at := s.frame.Anchor(); p.InPlace && !at.Empty() && at.Max.Y < drawer.Area().Min.Y {
		// The field grows over its neighbours rather than hide what is typed.
		width := min(max(at.Dx(), widget.Width(p.editor.Text())+2), screen.W-2)
		field = screen.Sub(min(at.Min.X, screen.W-1-width), at.Min.Y, width, 1)
		field.Clear()
	}
	p.editor.Draw(field, p.styled())
	y := 1
	if p.Complete != nil {
		p.drawOptions(s, c.Line(y))
		y++
	}
	for i, line := range widget.WrapTo(p.note(), c.W, noteLines(screen.W)) {
		c.Text(0, y+i, line)
	}
	return s.over(s.drawerView(drawer, theme.Accent, under), field)
}

func (p *prompt) styled() widget.Text {
	text := widget.Plain(p.editor.Text())
	if p.Highlight != nil {
		text = p.Highlight(p.editor.Text())
	}
	span := p.diagnostic().Span
	return text.Restyle(span.Start, span.End, theme.Bad|theme.Underline)
}

func (p *prompt) note() widget.Text {
	switch d := p.diagnostic(); {
	case p.fault == nil:
		return widget.S(theme.Muted, p.Hint)
	case d.Severity == model.Warning:
		return widget.S(theme.Warn, theme.GlyphWarning+" "+d.Message())
	case d.Problem != "":
		return widget.S(theme.Bad, theme.GlyphMissing+" "+d.Message())
	}
	return widget.S(theme.Bad, theme.GlyphMissing+" "+p.fault.Error())
}

// drawOptions lists the completions in a line, scrolled so that the chosen one shows.
func (p *prompt) drawOptions(s *Shell, c widget.Canvas) {
	options := p.completion.Options
	var axis widget.Axis
	axis.SetLen(len(options))
	axis.Select(p.choice)
	first, end := axis.Window(c.W-2, func(i int) int { return widget.Width(options[i]) + 2 })
	x := 0
	for i := first; i < end; i++ {
		label := widget.S(theme.Muted, " "+options[i]+" ")
		if i == p.choice {
			label = widget.S(theme.Cursor, theme.GlyphCursor+options[i]+" ")
		}
		c.Sub(x, 0, label.Width(), 1).OnClick(func(int, int) {
			p.choice = i
			p.press(s, keystroke{name: "tab"})
		})
		x = c.Text(x, 0, label)
	}
	if end < len(options) {
		c.Put(x, 0, theme.Muted, "…")
	}
}
