// Package screentest drives the workbench as a user would: keys in, frames out.
//
// After each action it waits for the background jobs, and checks that the frame
// is the size of the terminal. Only tests import it.
package screentest

import (
	"context"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/workbench"
)

// patience is how long jobs may take before a test is called hung.
const patience = 2 * time.Minute

// Screen is a workbench on a terminal that is not there.
type Screen struct {
	Shell *workbench.Shell
	// Hurried makes actions return without waiting for jobs.
	Hurried bool
	// Strict checks every frame, and not only those after the jobs have ended.
	Strict bool

	t             testing.TB
	width, height int
	frame         string
	terminal      fakeTerminal
}

// Open shows files from the disk in one mode.
func Open(t testing.TB, open workbench.Opener, width, height int, paths ...string) *Screen {
	t.Helper()
	return Start(t, workbench.Config{Open: open}, width, height, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{Paths: paths})
	})
}

// Start is workbench.Run for a test.
func Start(t testing.TB, config workbench.Config, width, height int, start func(*workbench.Shell) error) *Screen {
	t.Helper()
	s := StartHurried(t, config, width, height, start)
	s.Hurried = false
	s.Settle()
	return s
}

// StartHurried is Start that returns at the first frame, with Hurried set.
func StartHurried(t testing.TB, config workbench.Config, width, height int, start func(*workbench.Shell) error) *Screen {
	t.Helper()
	s := &Screen{t: t, Hurried: true}
	s.Shell = workbench.New(config, theme.Look{Depth: theme.Colours256}, &s.terminal)
	t.Cleanup(s.Shell.Close)
	if err := start(s.Shell); err != nil {
		t.Fatalf("opening the workbench: %v", err)
	}
	s.Resize(width, height)
	return s
}

// Send delivers any message.
func (s *Screen) Send(msg tea.Msg) {
	s.t.Helper()
	s.update(msg)
	if !s.Hurried {
		s.Settle()
	}
}

func (s *Screen) update(msg tea.Msg) {
	s.t.Helper()
	s.Shell.Update(msg)
	busy := s.Shell.Busy()
	s.frame = s.Shell.View()
	if s.Strict {
		s.checkFrame()
	}
	if ended := s.terminal.ended; ended != nil {
		s.terminal.ended = nil
		s.update(ended)
	} else if busy && !s.Shell.Busy() {
		// Drawing cancelled the last job. The real program gets a message when that job ends.
		s.update(nil)
	}
}

// Settle waits until no job is running, and checks the frame.
func (s *Screen) Settle() {
	s.t.Helper()
	s.Until(func() bool { return !s.Shell.Busy() })
	s.checkFrame()
}

func (s *Screen) checkFrame() {
	s.t.Helper()
	for part := range strings.SplitSeq(s.frame, "\x1b[") {
		text := strings.TrimPrefix(strings.TrimLeft(part, "0123456789;"), "m")
		isColour := text != strings.TrimLeft(part, "0123456789;") || strings.HasPrefix(s.frame, part)
		if !isColour || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			s.t.Fatalf("the frame has a control sequence that is no colour: %q", part)
		}
	}
	lines := strings.Split(s.frame, "\n")
	if len(lines) != s.height {
		s.t.Fatalf("the frame has %d lines on a terminal of %d:\n%s", len(lines), s.height, s.Frame())
	}
	for _, line := range lines {
		if width := ansi.StringWidth(line); width > s.width {
			s.t.Fatalf("a line is %d wide on a terminal of %d: %q", width, s.width, ansi.Strip(line))
		}
	}
}

// Until delivers the reports of jobs, timers and watchers until a condition holds.
func (s *Screen) Until(done func() bool) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for !done() {
		msg, err := s.Shell.Await(ctx)
		if err != nil {
			s.t.Fatalf("still waiting after %v:\n%s", patience, s.Frame())
		}
		s.update(msg)
	}
}

// Pass delivers the reports that arrive within a time.
func (s *Screen) Pass(pause time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), pause)
	defer cancel()
	for msg, err := s.Shell.Await(ctx); err == nil; msg, err = s.Shell.Await(ctx) {
		s.update(msg)
	}
}

// Press presses keys, spelt as the key table spells them.
func (s *Screen) Press(keys ...string) {
	s.t.Helper()
	for _, key := range keys {
		s.Send(terminal.Key(key))
	}
}

// Type types text a character at a time, and waits for jobs only at its end.
func (s *Screen) Type(text string) {
	s.t.Helper()
	for _, r := range text {
		s.update(terminal.Key(string(r)))
	}
	s.Send(nil)
}

// Paste pastes text.
func (s *Screen) Paste(text string) {
	s.t.Helper()
	s.Send(terminal.Paste(text))
}

// Command runs a command from the palette.
func (s *Screen) Command(name string) {
	s.t.Helper()
	s.Press(":")
	s.Paste(name)
	s.Want(theme.GlyphCursor + " " + name)
	s.Press("enter")
}

// Click clicks a cell.
func (s *Screen) Click(x, y int) {
	s.t.Helper()
	s.Send(tea.MouseMsg{X: x, Y: y, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
}

// ClickOn clicks the first place that shows a text.
func (s *Screen) ClickOn(text string) {
	s.t.Helper()
	for y, line := range strings.Split(s.Frame(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			s.Click(ansi.StringWidth(before), y)
			return
		}
	}
	s.t.Fatalf("nothing to click: the screen lacks %q:\n%s", text, s.Frame())
}

// Resize changes the size of the terminal.
func (s *Screen) Resize(width, height int) {
	s.t.Helper()
	s.width, s.height = width, height
	s.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Size is that of the terminal.
func (s *Screen) Size() (width, height int) { return s.width, s.height }

// Frame is the text on screen.
func (s *Screen) Frame() string { return ansi.Strip(s.frame) }

// Styled is the frame with its colours, as a terminal gets it.
func (s *Screen) Styled() string { return s.frame }

// Figure is one of the mode's named figures.
func (s *Screen) Figure(name string) string { return s.Shell.Mode().Figures()[name] }

// Want stops the test unless the screen shows each text. Any run of spaces matches any other.
func (s *Screen) Want(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !s.Shows(text) {
			s.t.Fatalf("the screen lacks %q:\n%s", text, s.Frame())
		}
	}
}

// WantNot stops the test if the screen shows any of the texts.
func (s *Screen) WantNot(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if s.Shows(text) {
			s.t.Fatalf("the screen should not show %q:\n%s", text, s.Frame())
		}
	}
}

// Shows reports whether a text is on screen. Any run of spaces matches any other.
func (s *Screen) Shows(text string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(squeeze(s.Frame()), squeeze(text))
}
