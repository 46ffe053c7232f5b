package workbench_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/model"
	"pairlab/ui/terminal"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// notes is the smallest useful mode: a list of lines in each pane.
type notes struct {
	shell  *workbench.Shell
	name   string
	lines  []string
	saved  int
	lists  [workbench.PaneCount]widget.List
	closed []bool
}

func openNotes(s *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	if strings.HasSuffix(source.Paths[0], "bad") {
		return nil, errors.New("not a notes file")
	}
	n := &notes{shell: s, name: filepath.Base(source.Paths[0]), saved: 100}
	for i := range n.saved {
		n.lines = append(n.lines, fmt.Sprintf("note %02d", i))
	}
	return n, nil
}

func (n *notes) Header() workbench.Header   { return workbench.Header{File: n.name} }
func (n *notes) Figures() workbench.Figures { return nil }
func (n *notes) Undo() (string, bool)       { return "", false }
func (n *notes) Redo() (string, bool)       { return "", false }
func (n *notes) Unsaved() bool              { return n.saved != len(n.lines) }
func (n *notes) Save(then func())           { n.saved = len(n.lines); then() }
func (n *notes) Close(abrupt bool)          { n.closed = append(n.closed, abrupt) }

func (n *notes) Panes() (panes [workbench.PaneCount]workbench.Pane) {
	for i := range panes {
		panes[i] = workbench.Pane{{
			Name: fmt.Sprint("Page", i+1), Cursor: &n.lists[i], Text: func(line int) string { return n.lines[line] },
			Draw: func(c widget.Canvas) {
				n.lists[i].Draw(c, len(n.lines), func(line int) widget.Item { return widget.Item{Text: widget.Plain(n.lines[line])} })
			},
		}}
	}
	return panes
}

func (n *notes) Keys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add note", Footer: true, Run: n.add},
		{Keys: []string{"d"}, Name: "delete note", Footer: true, Disabled: func() string { return "notes are for ever" }},
	}
}

func (n *notes) add() {
	n.shell.Ask(workbench.Prompt{
		Title: "Note",
		Complete: func(_ string, caret int) widget.Completion {
			return widget.Completion{End: caret, Options: []string{"milk", "tae"}}
		},
		Change: func(text string) error {
			if text == "tae" {
				return model.Diagnostic{Span: model.Span{End: 3}, Problem: "misspelt", Fix: "tea"}
			}
			return nil
		},
		Accept: func(text string) error { n.lines = append([]string{text}, n.lines...); return nil },
	})
}

func start(t *testing.T) (*screentest.Screen, *notes) {
	screen := screentest.Open(t, openNotes, 80, 24, "shopping")
	return screen, screen.Shell.Mode().(*notes)
}

func TestOneRecordFeedsFooterHelpAndPalette(t *testing.T) {
	screen, _ := start(t)
	screen.Want("a add note")
	screen.WantNot("delete note")
	screen.Press("d")
	screen.Want("notes are for ever")
	screen.Press("?")
	screen.Want("d delete note")
	screen.Press("esc")
	screen.Command("add note")
	screen.Want("enter accept")
}

func TestPromptCompletesAndOffersAFix(t *testing.T) {
	screen, _ := start(t)
	screen.Press("a", "down", "tab")
	screen.Want("✗ misspelt", "ctrl+t take tea")
	screen.Press("ctrl+t", "enter")
	screen.Want("▸ tea", "shopping*")
}

func TestFastTypingIsSplitIntoKeys(t *testing.T) {
	screen, _ := start(t)
	screen.Press("jj1aquiz", "enter")
	screen.Want("▸ quiz")
}

func TestSearchMovesTheCursorAndWraps(t *testing.T) {
	screen, _ := start(t)
	screen.Press("/", "NOTE", "space", "9", "enter")
	screen.Want("▸ note 09")
	screen.Press("N")
	screen.Want("▸ note 99")
	screen.Press("/", "x")
	screen.Want(`no match for "x"`)
}

func TestMouseFocusesSelectsAndScrolls(t *testing.T) {
	screen, _ := start(t)
	screen.ClickOn("note 02")
	screen.Send(tea.MouseMsg{X: 3, Y: 3, Button: tea.MouseButtonWheelDown})
	screen.Want("┏━ 1 Page1", "▸ note 05")
	screen.ClickOn("? help")
	screen.Want("In any pane")
}

func TestEverySizeFitsInEveryDialog(t *testing.T) {
	for _, keys := range []string{"1", "z", "P", "?", ":", "a", "o"} {
		screen, _ := start(t)
		screen.Press(keys)
		for _, width := range []int{1, 2, 3, 5, 9, 20, 56, 200} {
			for _, height := range []int{1, 2, 3, 4, 7, 13, 60} {
				screen.Resize(width, height)
			}
		}
		screen.Want("pairlab")
	}
}

func TestQuittingAsksAboutUnsavedWork(t *testing.T) {
	screen, mode := start(t)
	screen.Press("a", "x", "enter", "q")
	screen.Want("shopping has unsaved changes")
	if screen.Press("esc"); screen.Shell.Left() {
		t.Fatal("esc quit")
	}
	screen.Press("q", "s")
	if screen.Shell.Close(); mode.Unsaved() || len(mode.closed) != 1 || mode.closed[0] {
		t.Errorf("unsaved %v, closed abruptly %v", mode.Unsaved(), mode.closed)
	}
}

func TestClosingWithoutQuittingIsAbrupt(t *testing.T) {
	screen, mode := start(t)
	if screen.Shell.Close(); !mode.closed[0] {
		t.Error("the mode was not told to keep a recovery copy")
	}
}

func TestAFileThatFailsToOpenLeavesTheOldOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"bad", "good"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	screen, _ := start(t)
	screen.Press("o", "enter")
	screen.Want("not a notes file", "shopping")
	screen.Press("go", "enter")
	screen.Want("pairlab good")
}

func TestALateResultIsDropped(t *testing.T) {
	screen, _ := start(t)
	shell, posted := screen.Shell, make(chan struct{})
	shell.Start("count", func(_ context.Context, job *workbench.Job) func() {
		job.Send(func() { t.Error("the replaced job reported") })
		close(posted)
		return func() { t.Error("the replaced job ended") }
	})
	<-posted
	shell.Start("count", func(context.Context, *workbench.Job) func() { return func() { shell.Say("counted") } })
	screen.Settle()
	screen.Want("counted")
}

func TestAJobsPanicIsShown(t *testing.T) {
	screen, _ := start(t)
	screen.Shell.Start("count", func(context.Context, *workbench.Job) func() { panic("out of fingers") })
	screen.Settle()
	screen.Want("out of fingers")
}

func TestTheTerminalsAnswerPicksColoursAndTypesNothing(t *testing.T) {
	screen, _ := start(t)
	text, dark := screen.Frame(), screen.Styled()
	screen.Press("alt+]", "11;rgb:ffff/ffff/ffff", `alt+\`)
	if screen.Frame() != text || screen.Styled() == dark {
		t.Errorf("want the same text in other colours:\n%s", screen.Frame())
	}
}

type cheer struct{ shell *workbench.Shell }

func (cheer) Title() string       { return "Lesson 1" }
func (cheer) Observe()            {}
func (c cheer) Text() widget.Text { return widget.Plain("You are in " + c.shell.Focused()) }
func (c cheer) Keys() []workbench.Key {
	return []workbench.Key{{Keys: []string{"X"}, Name: "leave", Run: func() { c.shell.SetGuide(nil) }}}
}

func TestAGuideHasItsOwnStripAndKeys(t *testing.T) {
	screen, _ := start(t)
	screen.Shell.SetGuide(cheer{screen.Shell})
	screen.Press("2")
	screen.Want("Lesson 1", "You are in Page2", "X leave")
	screen.Press("X")
	screen.WantNot("Lesson 1")
}

func TestHalfAPageMovesInAnyList(t *testing.T) {
	screen, _ := start(t)
	screen.Press("z", "ctrl+d", "ctrl+d")
	screen.Want("▸ note 18")
	screen.Press("ctrl+u")
	screen.Want("▸ note 09")
}

func TestAWindowsPasteRunsNoCommand(t *testing.T) {
	screen, mode := start(t)
	screen.Send(terminal.KeysMsg{terminal.Paste("quit"), terminal.Key("a"), terminal.Paste("[x] @"), terminal.Key("enter")})
	if screen.Shell.Left() || mode.lines[0] != "[x] @" {
		t.Errorf("quit: %v; the first note is %q", screen.Shell.Left(), mode.lines[0])
	}
}

// talker is a guide that says what it is given.
type talker struct {
	cheer
	text string
}

func (g *talker) Text() widget.Text { return widget.Plain(g.text) }
func (*talker) Headline() workbench.Headline {
	return workbench.Headline{Figure: widget.Span{Text: "7/8"}, Noun: "triples"}
}

func TestAGuideKeepsItsHeightAndChoosesTheProjectorsFigure(t *testing.T) {
	screen, _ := start(t)
	guide := &talker{cheer{screen.Shell}, "one\ntwo\nthree"}
	screen.Shell.SetGuide(guide)
	top := func() int {
		screen.Send(nil)
		above, _, _ := strings.Cut(screen.Frame(), "Lesson 1")
		return strings.Count(above, "\n")
	}
	before := top()
	if guide.text = "one"; top() != before {
		t.Errorf("the box began on line %d, and now on line %d", before, top())
	}
	screen.Press("a")
	screen.Want("Lesson 1", "one", "enter accept")
	screen.Press("esc", "P")
	screen.Want(widget.LargeDigits("7/8")[1] + "triples")
}
