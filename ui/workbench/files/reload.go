package files

import (
	"context"
	"slices"

	"pairlab/ui/document/disk"
	"pairlab/ui/workbench"
)

const watchJob = "watch the files"

// watch follows the document's paths, which a save may change.
func (a *Actions) watch() {
	paths := a.paths()
	if slices.Equal(paths, a.watched) {
		return
	}
	a.watched = paths
	a.shell.Watch(watchJob, func(ctx context.Context, job *workbench.Job) func() {
		err := disk.Watch(ctx, paths, func() { job.Progress(func() { a.touched = a.doc.Parts() }) })
		if err == nil {
			return nil
		}
		return func() { a.shell.Warn("changes on disk will be noticed only when you save: " + err.Error()) }
	})
}

// reloadTouched waits while a dialog is open, so that it never interrupts typing.
func (a *Actions) reloadTouched() {
	for len(a.touched) > 0 && !a.shell.InDialog() {
		part := a.touched[0]
		a.touched = a.touched[1:]
		switch {
		case !part.Changed():
		case part.Dirty():
			a.shell.Confirm(part.Path()+" has changed on disk, and you have unsaved edits.",
				workbench.Answer{Key: "r", Name: "reload it (u brings yours back)", Run: func() { a.reload(part) }},
				workbench.Answer{Key: "k", Name: "keep my edits"})
		default:
			a.reload(part)
		}
	}
}

func (a *Actions) reload(part disk.Part) bool {
	err := part.Reload()
	a.shell.Say("Reloaded " + part.Path() + "; u goes back")
	a.shell.Fail(err)
	a.kept = nil
	return err == nil
}

func (a *Actions) whyNoReload() string {
	if len(a.paths()) == 0 {
		return "there is no file to reload yet"
	}
	return ""
}

func (a *Actions) reloadAll() {
	a.shell.Say("The files are as shown.")
	for _, part := range a.doc.Parts() {
		if part.Path() != "" && (part.Dirty() || part.Changed()) && !a.reload(part) {
			return
		}
	}
}
