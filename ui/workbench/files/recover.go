package files

import (
	"fmt"
	"slices"
	"testing/fstest"
	"time"

	"github.com/dustin/go-humanize"

	"pairlab/ui/document/disk"
	"pairlab/ui/document/recovery"
	"pairlab/ui/workbench"
)

// embedder is any mode that embeds Actions.
type embedder interface{ actions() *Actions }

func (a *Actions) actions() *Actions { return a }

func (a *Actions) kind() string { return a.doc.Parts()[0].Noun() }

// copyKey is what a recovery copy depends on, besides saving.
type copyKey struct {
	revision int
	practice bool
}

// keepCopy hands unsaved work to the keeper, which writes it on another goroutine.
func (a *Actions) keepCopy() {
	if a.keeper == nil {
		return
	}
	if err := a.keeper.Err(); err != nil && !a.warned {
		a.warned = true
		a.shell.Warn("no recovery copy can be kept, so save often: " + err.Error())
	}
	// What is done in a lesson, to a document that has no file, is practice.
	lesson, inLesson := a.shell.Guide().(workbench.Practice)
	now := copyKey{a.doc.Revision(), inLesson && !a.OnDisk() && (!lesson.OwnWork() || lesson.Scratch())}
	if a.kept != nil && *a.kept == now {
		return
	}
	if a.Unsaved() && !now.practice {
		a.keeper.Keep(a.snapshot())
	} else {
		a.keeper.Keep(nil)
	}
	a.kept = &now
}

func (a *Actions) snapshot() recovery.Snapshot {
	text, _ := a.doc.Text()
	c, encode := recovery.Copy{Kind: a.kind(), Name: a.doc.Name()}, a.doc.Snapshot()
	for _, path := range a.paths() {
		c.Paths = append(c.Paths, disk.File{Path: path}.Absolute().Path)
	}
	return func() (_ recovery.Copy, err error) {
		c.Stub = recovery.Stub{Name: text.Name(), Content: []byte(text.Saved.Content)}
		c.Data, err = encode()
		return c, err
	}
}

// OfferRecovery offers back the work that an earlier run left unsaved. It is
// for the start of the program; a file that is opened later offers its own.
func OfferRecovery(shell *workbench.Shell) {
	if mode, ok := shell.Mode().(embedder); ok {
		mode.actions().offerCopy(true)
	}
}

func (a *Actions) orphans() []recovery.Orphan {
	if a.keeper == nil {
		return nil
	}
	return recovery.Orphans(a.shell.RecoveryFolder())
}

// offerCopy offers a copy of an open file. If asked to, it also turns to the newest of any other,
// which it only mentions where the user has asked for a file.
func (a *Actions) offerCopy(orAny bool) {
	a.offered = true
	orphans := a.orphans()
	at := slices.IndexFunc(orphans, func(o recovery.Orphan) bool {
		return slices.ContainsFunc(o.Paths, func(path string) bool {
			return slices.ContainsFunc(a.paths(), func(open string) bool { return disk.Same(path, open) })
		})
	})
	switch {
	case at >= 0:
		a.offer(orphans[at])
	case !orAny || len(orphans) == 0:
	case a.OnDisk():
		a.shell.Say(orphans[0].Name + " has unsaved work: press : and type recover")
	default:
		a.offer(orphans[0])
	}
}

func age(o recovery.Orphan) string {
	if time.Since(o.Time) < time.Minute {
		return "a moment ago"
	}
	return humanize.Time(o.Time)
}

func place(o recovery.Orphan) string {
	if len(o.Paths) == 0 {
		return o.Name + ", which was never saved"
	}
	return o.Paths[0]
}

func (a *Actions) offer(o recovery.Orphan) {
	a.shell.Confirm(fmt.Sprintf("pairlab ended %s with unsaved work on %s.", age(o), place(o)),
		workbench.Answer{Key: "r", Name: "recover it",
			Run: func() { a.shell.Leave(func() { a.shell.Fail(restore(a.shell, o)) }) }},
		workbench.Answer{Key: "d", Name: "discard it", Run: func() { a.shell.Fail(o.Discard()) }},
		workbench.Answer{Key: "esc", Name: "later: \"recover unsaved work\" among the commands"})
}

func (a *Actions) pickCopy() {
	var options []workbench.Option
	for _, o := range a.orphans() {
		options = append(options, workbench.Option{Name: o.Name, Detail: age(o) + ", " + place(o), Run: func() { a.offer(o) }})
	}
	if options == nil {
		a.shell.Say("No unsaved work has been left behind.")
		return
	}
	a.shell.Pick(workbench.Picker{Title: "Unsaved work", Options: options})
}

// restore opens the copy's files, so that undo leads to them, and lays its work over them.
func restore(shell *workbench.Shell, o recovery.Orphan) error {
	a := load(shell, o, workbench.Source{Paths: o.Paths, Encoding: shell.Encoding()})
	if a == nil {
		a = load(shell, o, workbench.Source{Paths: []string{o.Stub.Name}, FS: fstest.MapFS{o.Stub.Name: {Data: o.Stub.Content}}})
	}
	if a == nil {
		return fmt.Errorf("cannot open the %s %s; its recovery copy stays in %s", o.Kind, o.Name, shell.RecoveryFolder())
	}
	a.offered = true
	if err := a.doc.Restore(o.Data); err != nil {
		return err
	}
	shell.Say("Recovered " + o.Name + "; s saves it")
	// The old copy goes only once there is a new one.
	a.keepCopy()
	if err := a.keeper.Flush(); err != nil {
		return err
	}
	return o.Discard()
}

func load(shell *workbench.Shell, o recovery.Orphan, source workbench.Source) *Actions {
	if len(source.Paths) == 0 || shell.Load(source) != nil {
		return nil
	}
	if mode, ok := shell.Mode().(embedder); ok && mode.actions().kind() == o.Kind {
		return mode.actions()
	}
	return nil
}
