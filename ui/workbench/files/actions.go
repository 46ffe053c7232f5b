package files

import (
	"slices"

	"pairlab/ui/document"
	"pairlab/ui/document/disk"
	"pairlab/ui/document/recovery"
	"pairlab/ui/workbench"
)

// Actions are the file actions of one mode. Embedded, they are its Unsaved,
// Save, Close and Observe.
type Actions struct {
	shell   *workbench.Shell
	doc     document.Document
	exports []Export

	watched []string
	// touched lists the parts whose files may have changed, until there is a moment to look.
	touched []disk.Part

	// keeper is nil where no recovery copies are kept.
	keeper *recovery.Keeper
	// kept is what the keeper has; it is unset by a save.
	kept            *copyKey
	offered, warned bool
}

// New returns the actions for a document. The first export is what a copy takes.
func New(shell *workbench.Shell, doc document.Document, exports ...Export) *Actions {
	a := &Actions{shell: shell, doc: doc, exports: exports}
	if folder := shell.RecoveryFolder(); folder != "" {
		a.keeper = recovery.NewKeeper(folder)
	}
	return a
}

// Keys are for the mode to add to its own.
func (a *Actions) Keys() []workbench.Key {
	keys := []workbench.Key{
		{Keys: []string{"S"}, Name: "save as", Help: "Save under another name.", Run: a.pickPart},
		{Keys: []string{"E"}, Name: "edit in $EDITOR", Help: "Edit the text in your own editor.", Run: a.edit},
		{Name: "reload", Help: "Read the files again; undo brings your edits back.", Disabled: a.whyNoReload, Run: a.reloadAll},
		{Name: "recover unsaved work", Help: "List the work that a crash or a closed terminal left behind.", Run: a.pickCopy},
	}
	if len(a.exports) == 0 {
		return keys
	}
	return append(keys,
		workbench.Key{Keys: []string{"x"}, Name: "export", Help: "Write a file in another format.", Run: a.pickExport},
		workbench.Key{Keys: []string{"y"}, Name: "copy", Help: "Copy the " + a.exports[0].Name + " to the clipboard.",
			Run: func() { a.copy(a.exports[0]) }},
		workbench.Key{Name: "copy as", Help: "Copy to the clipboard in another format.", Run: a.pickCopyFormat})
}

// Unsaved reports whether closing would lose work.
func (a *Actions) Unsaved() bool { return slices.ContainsFunc(a.doc.Parts(), disk.Part.Dirty) }

// Observe must be called after each key and job result. It is cheap while nothing has changed.
func (a *Actions) Observe() {
	a.keepCopy()
	a.watch()
	if !a.offered && !a.shell.InDialog() {
		a.offerCopy(false)
	}
	a.reloadTouched()
}

// Close leaves a recovery copy of unsaved work if the end is abrupt, and else none.
func (a *Actions) Close(abrupt bool) {
	if a.keeper == nil {
		return
	}
	// The screen is going, so a failure can be told to nobody.
	defer func() { _ = a.keeper.Close() }()
	if abrupt {
		a.keepCopy()
	} else {
		a.keeper.Keep(nil)
	}
}

func (a *Actions) paths() []string {
	var paths []string
	for _, part := range a.doc.Parts() {
		if part.Path() != "" {
			paths = append(paths, part.Path())
		}
	}
	return paths
}
