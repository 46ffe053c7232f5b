package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"pairlab/model"
	"pairlab/ui/document"
	"pairlab/ui/document/recovery"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
	"pairlab/ui/workbench/screentest"
)

// note is the least of modes: one line of text, to which "a" adds a "+".
type note struct {
	*files.Actions
	doc *document.Core[line]
}

type line string

func (l line) Text() string              { return string(l) }
func (line) Problems() model.Diagnostics { return nil }

func openNote(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	text, isNew, err := document.ReadText(source.FS, source.Paths[0], source.Encoding)
	if isNew {
		return nil, fs.ErrNotExist
	}
	kind := document.Kind[line]{Noun: "note", WithText: func(_ line, text string) line { return line(text) }}
	n := &note{doc: document.New(kind, text, line(text.Saved.Content))}
	n.Actions = files.New(shell, n.doc, files.TableExports("note", func() *model.Table {
		return &model.Table{Header: []string{"Text"}, Rows: [][]string{{n.doc.Now().Text()}}}
	})...)
	return n, err
}

func (n *note) Header() workbench.Header   { return workbench.Header{File: "note"} }
func (n *note) Figures() workbench.Figures { return nil }
func (n *note) Undo() (string, bool)       { return n.doc.Undo() }
func (n *note) Redo() (string, bool)       { return n.doc.Redo() }

func (n *note) Keys() []workbench.Key {
	return append(n.Actions.Keys(),
		workbench.Key{Keys: []string{"a"}, Name: "add", Run: func() { n.doc.Do("add", n.doc.Now()+"+") }})
}

func (n *note) Panes() (panes [workbench.PaneCount]workbench.Pane) {
	for i := range panes {
		panes[i] = workbench.Pane{{Name: "Note",
			Draw: func(c widget.Canvas) { c.Put(0, 0, theme.Plain, "<"+n.doc.Now().Text()+">") }}}
	}
	return panes
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func start(t *testing.T, path string) *screentest.Screen {
	t.Helper()
	return screentest.Start(t, workbench.Config{Open: openNote, Recovery: "copies"}, 80, 24, func(s *workbench.Shell) error {
		defer files.OfferRecovery(s)
		return s.Load(workbench.Source{Paths: []string{path}})
	})
}

// begin opens a.tsv, which says "old", in a folder of its own.
func begin(t *testing.T) *screentest.Screen {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "a.tsv", "old")
	return start(t, "a.tsv")
}

func name(sc *screentest.Screen, path string) {
	sc.Press("ctrl+u")
	sc.Paste(path)
	sc.Press("enter")
}

func TestSaveAndSaveAs(t *testing.T) {
	sc := begin(t)
	sc.Press("a", "s")
	sc.Want("Saved a.tsv")
	sc.Press("a", "S")
	name(sc, "b.tsv")
	sc.Press("a", "q", "s")
	wantFile(t, "a.tsv", "old+")
	wantFile(t, "b.tsv", "old+++")
	if !sc.Shell.Left() {
		t.Fatal("did not quit after saving")
	}
}

func TestAReadOnlyFileOffersAnotherName(t *testing.T) {
	sc := begin(t)
	if err := os.Chmod("a.tsv", 0o400); err != nil {
		t.Fatal(err)
	}
	sc.Press("a", "q", "s")
	sc.Want("read-only")
	if sc.Shell.Left() {
		t.Fatal("quit without saving")
	}
	sc.Press("a")
	name(sc, "b.tsv")
	wantFile(t, "a.tsv", "old")
	wantFile(t, "b.tsv", "old+")
}

func TestAChangeOnDiskIsTakenInOrAskedAbout(t *testing.T) {
	sc := begin(t)
	write(t, "a.tsv", "theirs")
	sc.Until(func() bool { return sc.Shows("<theirs>") })
	sc.Press("a")
	write(t, "a.tsv", "theirs again")
	sc.Until(func() bool { return sc.Shows("has changed on disk") })
	sc.Press("k", "s")
	sc.Want("changed by someone else")
	wantFile(t, "a.tsv", "theirs again")
	sc.Press("o")
	wantFile(t, "a.tsv", "theirs+")
}

func TestExportSparesTheDocumentsOwnFile(t *testing.T) {
	sc := begin(t)
	sc.Press("x", "enter")
	sc.Want("a-export.tsv")
	name(sc, "a.tsv")
	sc.Want("holds the note")
	name(sc, "out.tsv")
	wantFile(t, "a.tsv", "old")
	wantFile(t, "out.tsv", "Text\nold\n")
}

func TestWorkComesBackAfterAnAbruptEnd(t *testing.T) {
	for _, reopened := range []string{"a.tsv", "other.tsv"} {
		sc := begin(t)
		sc.Press("a")
		sc.Shell.Close()
		if reopened != "a.tsv" {
			if err := os.Rename("a.tsv", reopened); err != nil {
				t.Fatal(err)
			}
		}
		sc = start(t, reopened)
		if reopened != "a.tsv" {
			// The file that was asked for is ready at once.
			sc.Want("a.tsv has unsaved work", "<old>")
			if sc.Shell.InDialog() {
				t.Fatal("the offer for another file blocks this one")
			}
			sc.Command("recover")
			sc.Press("enter")
		}
		sc.Want("unsaved work")
		sc.Press("r")
		sc.Want("<old+>")
		sc.Press("s", "q")
		sc.Shell.Close()
		wantFile(t, "a.tsv", "old+")
		if left, _ := filepath.Glob("copies/*"); left != nil {
			t.Fatalf("left behind: %v", left)
		}
	}
}

func TestACopyStaysUntilItIsDiscarded(t *testing.T) {
	sc := begin(t)
	sc.Press("a")
	sc.Shell.Close()
	sc = start(t, "a.tsv")
	sc.Press("esc", "a", "q", "d")
	sc.Shell.Close()
	if n := len(recovery.Orphans("copies")); n != 1 {
		t.Fatalf("%d copies, want the first alone", n)
	}
	sc = start(t, "a.tsv")
	sc.Press("esc")
	sc.Command("recover unsaved work")
	sc.Press("enter", "d")
	sc.Command("recover unsaved work")
	sc.Want("No unsaved work")
}

func TestTheEditorRoundTrip(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	sc := begin(t)
	write(t, "append", "#!/bin/sh\nprintf %s \"$1\" >> \"$2\"\nexit $STATUS\n")
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "./append !")
	t.Setenv("STATUS", "0")

	// A file that holds what is on screen is edited itself.
	sc.Press("E")
	sc.Want("<old!>")
	wantFile(t, "a.tsv", "old!")

	// Unsaved edits go through a copy, and nothing is saved unasked.
	sc.Press("a", "E")
	sc.Want("<old!+!>")
	wantFile(t, "a.tsv", "old!")
	sc.Press("u")
	sc.Want("<old!+>")

	// What a failing editor has saved still counts.
	t.Setenv("STATUS", "3")
	sc.Press("E")
	sc.Want("<old!+!>", "failed")

	t.Setenv("EDITOR", "./no-such-editor")
	sc.Press("E")
	sc.Want("cannot find the editor", "<old!+!>")
}
