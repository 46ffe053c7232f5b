package workbench

import (
	"image"
	"slices"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Guide is a box under the panes that leads a lesson or a game. The box grows to
// hold its text, and does not shrink again. A guide may also be a Headliner.
type Guide interface {
	Observer
	Title() string
	Text() widget.Text
	// Keys win over all others.
	Keys() []Key
}

// Scripted is a guide that knows which texts it may show, for now or to its end. Its box is as high as the longest needs.
type Scripted interface{ Texts() []widget.Text }

// Headliner is a guide that chooses the projector's figure. One with no text leaves the choice to the view.
type Headliner interface{ Headline() Headline }

// Stager is a guide that sets up the screen for what it asks now.
type Stager interface{ Stage() Stage }

// Stage is what a guide asks of the screen.
type Stage struct {
	// Views are those that its text points at. Where room is short, two of them get all of it.
	Views []string
	// Forbidden lists keys whose commands would spoil the task.
	Forbidden []string
	// HideFigures empties the header, which would give the answer away.
	HideFigures bool
	// Take gets each key first, and reports whether that was part of an answer.
	Take func(key string) bool
}

func (s *Shell) stage() Stage {
	if guide, ok := s.guide.(Stager); ok {
		return guide.Stage()
	}
	return Stage{}
}

// whyNot says why a record does nothing now, or returns "".
func (s *Shell) whyNot(record Key) string {
	for _, key := range s.stage().Forbidden {
		if slices.Contains(record.Keys, key) {
			return "do this step without " + key + " (" + record.Name + ")"
		}
	}
	return record.whyDisabled()
}

// stagedPanes gives the two panes that a guide points at, if one of them has the focus.
func (s *Shell) stagedPanes() (panes [2]int) {
	var found []int
	for _, view := range s.stage().Views {
		if pane, _, ok := s.find(view); ok && !slices.Contains(found, pane) {
			found = append(found, pane)
		}
	}
	if len(found) == 2 && slices.Contains(found, s.focus) {
		return [2]int{slices.Min(found), slices.Max(found)}
	}
	return panes
}

// Practice is a guide whose document may be mere practice, which is left without a question.
type Practice interface {
	Scratch() bool
	// OwnWork reports whether all that is done is the student's own, as in an exercise, and so worth a recovery copy.
	OwnWork() bool
}

// SetGuide shows a guide, or with nil removes it. It stays when another mode opens.
func (s *Shell) SetGuide(guide Guide) { s.guide, s.welcome, s.guideLines = guide, nil, 0 }

// Guide is the guide on show, or nil.
func (s *Shell) Guide() Guide { return s.guide }

// Practising reports whether the open document is a guide's, and not worth keeping.
func (s *Shell) Practising() bool {
	practice, ok := s.guide.(Practice)
	return ok && practice.Scratch()
}

// Welcome shows a text in the guide's place, until esc is pressed or another mode or a guide starts.
func (s *Shell) Welcome(text widget.Text) { s.welcome, s.guideLines = text, 0 }

// guideHeight is that of the box, within the room that it shares with the panes.
func (s *Shell) guideHeight(room int) int {
	texts := []widget.Text{s.welcome}
	switch guide := s.guide.(type) {
	case nil:
		if s.welcome == nil || room < leastHeight {
			return 0
		}
	case Scripted:
		texts, s.guideLines = append(slices.Clip(guide.Texts()), s.guide.Text()), 0
	default:
		texts[0] = guide.Text()
	}
	for _, text := range texts {
		s.guideLines = max(s.guideLines, len(widget.Wrap(text, s.width-2*border)))
	}
	return min(max(min(s.guideLines, room/2-border), 1)+border, room)
}

func (s *Shell) guideView(box widget.Canvas) string {
	if box.H <= border {
		return box.Render(s.theme)
	}
	title, text, keys := "Welcome", s.welcome, []Key{button("esc", "close")}
	if s.guide != nil {
		title, text = s.guide.Title(), s.guide.Text()
		keys = slices.DeleteFunc(slices.Clone(s.guide.Keys()), func(k Key) bool { return len(k.Keys) == 0 || k.whyDisabled() != "" })
	}
	content := inside(box)
	for y, line := range widget.WrapTo(text, content.W-2, content.H) {
		content.Inset(1).Text(0, y, line)
	}
	heading := label(box.Inset(2), widget.S(theme.Keyword|theme.Bold, " "+title+" "))
	view := s.boxView(box, theme.Keyword, content.Render(s.theme), heading)

	x := max(box.W-3-buttonsWidth(keys), 3)
	if buttons := s.buttons(box.Sub(x, box.H-1, box.W-3-x, 1), keys); buttons != "" {
		view = terminal.Overlay(view, " "+buttons+" ", image.Pt(x-1, box.H-1))
	}
	return view
}
