package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pairlab/engine/run/process"
	"pairlab/model/file"
)

// edit opens the file itself if that holds what is on screen, and else a copy,
// so that it never saves unasked.
func (a *Actions) edit() {
	part := a.doc.Parts()[0]
	if _, err := os.Stat(part.Path()); err != nil || part.Dirty() {
		a.shell.Fail(a.editCopy())
		return
	}
	a.shell.Fail(a.runEditor(part.Path(), func(err error) {
		if part.Changed() {
			a.reload(part)
		}
		a.shell.Fail(err)
	}))
}

func (a *Actions) editCopy() error {
	text, content := a.doc.Text()
	folder, err := os.MkdirTemp("", "pairlab-")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, text.Name())
	done := func(failure error) {
		// What the editor has saved counts, however it ended.
		edited, err := file.ReadText(path, "")
		if err == nil && edited.Content != content {
			a.doc.ReplaceText("edit in the editor", edited.Content)
			a.shell.Say("Read your edits; s saves them, and u undoes them")
		}
		if err != nil {
			a.shell.Fail(fmt.Errorf("%w; your edits are in %s", err, path))
			return
		}
		a.shell.Fail(errors.Join(failure, os.RemoveAll(folder)))
	}
	if err = file.Save(path, []byte(content)); err == nil {
		err = a.runEditor(path, done)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	return nil
}

func (a *Actions) runEditor(path string, done func(error)) error {
	editor, err := process.Editor(path)
	if err != nil {
		return err
	}
	a.shell.Exec(editor, func(err error) {
		if err != nil {
			err = fmt.Errorf("the editor %s failed: %w", editor.Args[0], err)
		}
		done(err)
	})
	return nil
}
