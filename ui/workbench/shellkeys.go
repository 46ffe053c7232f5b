package workbench

import (
	"path/filepath"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// shellKeys are the keys that mean the same in every mode.
func (s *Shell) shellKeys() []Key {
	return slices.Concat(s.workKeys(), s.screenKeys(), s.paneKeys(), s.motionKeys(), s.closingKeys())
}

const undoName = "undo"

func (s *Shell) workKeys() []Key {
	return []Key{
		{Keys: []string{"u"}, Name: undoName, Help: "Take back the last change.", Footer: true,
			Run: func() { s.travel(s.mode.Undo, "Undone: ", "nothing to undo") }},
		{Keys: []string{"U", "ctrl+r"}, Name: "redo", Help: "Make the last undone change again.",
			Run: func() { s.travel(s.mode.Redo, "Redone: ", "nothing to redo") }},
		{Keys: []string{"s", "ctrl+s"}, Name: "save", Help: "Save what has changed.", Footer: true,
			Run: func() { s.mode.Save(func() {}) }},
		{Keys: []string{"o"}, Name: "open", Help: "Open a model, a suite, a state machine or relations.", Run: s.pickSource},
		{Keys: []string{"O"}, Name: "samples", Help: "Open one of the built-in samples.", Footer: true, Run: s.pickSample},
	}
}

func (s *Shell) screenKeys() []Key {
	return []Key{
		{Keys: []string{"/"}, Name: "search", Help: "Find text in the focused pane.", Disabled: s.whyNoSearch, Run: s.askSearch},
		{Keys: []string{"n"}, Name: "next match", Help: "Go to the next match.",
			Disabled: s.whyNoMatch, Run: func() { s.searchAgain(1) }},
		{Keys: []string{"N"}, Name: "previous match", Help: "Go to the match before.", Disabled: s.whyNoMatch,
			Run: func() { s.searchAgain(-1) }},
		{Keys: []string{"z"}, Name: "zoom", Help: "Fill the screen with the focused pane, or bring the others back.", Footer: true,
			Run: func() { s.Zoom(!s.zoomed) }},
		{Keys: []string{"P"}, Name: "projector", Also: "classroom teach present",
			Help: "Show few panes, large cells and high contrast; once more, go back.",
			Run:  func() { s.SetProjector(!s.projector) }},
		{Name: "light or dark", Help: "Change between colours for a light and a dark terminal.",
			Run: func() { s.restyle(func(look *theme.Look) { look.Light = !look.Light }) }},
		{Keys: []string{"esc"}, Name: "back", Help: "Close a dialog, or leave zoom.",
			Run: func() { s.zoomed, s.welcome = false, nil }},
		{Keys: glossaryKey.Keys(), Name: "glossary", Help: "Say what pairlab's words mean.",
			Also: "terms dictionary", Run: s.showGlossary},
		{Keys: suspendKey.Keys(), Name: "suspend", Help: "Go back to the shell; fg there returns here.",
			Disabled: s.terminal.WhyNoSuspend,
			Run:      func() { s.commands = append(s.commands, tea.Suspend) }},
	}
}

func (s *Shell) paneKeys() []Key {
	keys := []Key{
		{Keys: []string{"tab"}, Name: "next pane", Help: "Go to the next pane; 1 to 5 choose one.",
			Footer: true, Run: func() { s.turnFocus(1) }},
		{Keys: []string{"shift+tab"}, Name: "previous pane", Help: "Go to the pane before.", Run: func() { s.turnFocus(-1) }},
		{Keys: []string{"]"}, Name: "next view", Help: "Show the next view of this pane, or of pane 5.",
			Run: func() { s.tabbedPane().turnTab(1) }},
		{Keys: []string{"["}, Name: "previous view", Help: "Show the view before.", Run: func() { s.tabbedPane().turnTab(-1) }},
	}
	for pane := range PaneCount {
		number := strconv.Itoa(pane + 1)
		keys = append(keys, Key{Keys: []string{number}, Name: "pane " + number,
			Help: "Go to pane " + number + "; once more, show its next view.", Run: func() { s.goToPane(pane) }})
	}
	return keys
}

func (s *Shell) tabbedPane() *pane {
	if len(s.panes[s.focus].tabs()) > 1 {
		return &s.panes[s.focus]
	}
	return &s.panes[detailPane]
}

// motions are the keys that move the cursor of a pane.
var motions = []struct {
	motion widget.Motion
	keys   []string
	words  string
}{
	{widget.Up, []string{"up", "k"}, "up"},
	{widget.Down, []string{"down", "j"}, "down"},
	{widget.Left, []string{"left", "h"}, "left"},
	{widget.Right, []string{"right", "l"}, "right"},
	{widget.PageUp, []string{"pgup"}, "a page up"},
	{widget.PageDown, []string{"pgdown"}, "a page down"},
	{widget.PageLeft, []string{"shift+left", "ctrl+left"}, "a page left"},
	{widget.PageRight, []string{"shift+right", "ctrl+right"}, "a page right"},
	{widget.First, []string{"home", "g"}, "to the top"},
	{widget.Last, []string{"end", "G"}, "to the bottom"},
}

func (s *Shell) motionKeys() []Key {
	var keys []Key
	for _, m := range motions {
		keys = append(keys, Key{Keys: m.keys, Name: "go " + m.words, Help: "Move the cursor " + m.words + ".",
			Run: func() { s.view().move(m.motion) }})
	}
	return append(keys,
		Key{Keys: []string{"ctrl+u"}, Name: "go half a page up", Help: "Move the cursor half a page up.",
			Run: func() { s.moveHalfPage(widget.Up) }},
		Key{Keys: []string{"ctrl+d"}, Name: "go half a page down", Help: "Move the cursor half a page down.",
			Run: func() { s.moveHalfPage(widget.Down) }})
}

func (s *Shell) moveHalfPage(motion widget.Motion) {
	for range max((s.panes[s.focus].area.Dy()-border)/2, 1) {
		s.view().move(motion)
	}
}

func (v *View) move(motion widget.Motion) {
	if v.Cursor != nil {
		v.Cursor.Move(motion)
	}
}

// closingKeys end the footer at any width.
func (s *Shell) closingKeys() []Key {
	return []Key{
		{Keys: paletteKey.Keys(), Name: "commands", Help: "Find any command by name.", Run: s.pickCommand},
		{Keys: []string{"?", "f1"}, Name: "help", Help: "List the keys and the marks.", Run: s.showHelp},
		{Keys: []string{"q", "ctrl+c"}, Name: "quit", Also: "exit", Help: "Leave, after asking about unsaved work.", Run: s.quit},
	}
}

func (s *Shell) travel(step func() (string, bool), done, refusal string) {
	if what, ok := step(); ok {
		s.Say(done + what)
	} else {
		s.Warn(refusal)
	}
}

func (s *Shell) pickSource() {
	s.PickFile(FilePicker{Title: "Open", Accept: func(path string) error {
		source := Source{Paths: []string{path}, Encoding: s.Encoding()}
		var uses []Answer
		if importer, ok := s.mode.(Importer); ok {
			uses = importer.Uses(path)
		}
		switch {
		case uses != nil:
			alone := Answer{Key: "o", Name: "a file to open on its own", Run: func() { s.Open(source) }}
			s.Confirm("What is "+filepath.Base(path)+"?", append(uses, alone)...)
		case s.mode.Unsaved():
			s.Open(source)
		default:
			return s.Load(source)
		}
		return nil
	}})
}

func (s *Shell) pickSample() {
	options := make([]Option, len(s.config.Samples))
	for i, sample := range s.config.Samples {
		options[i] = Option{Name: sample.Name, Detail: sample.Title, Run: func() { s.Open(sample.Source) }}
	}
	s.Pick(Picker{Title: "Samples", Options: options})
}
