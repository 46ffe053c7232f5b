package files

import (
	"errors"
	"fmt"
	"strings"

	"pairlab/ui/document/disk"
	"pairlab/ui/workbench"
)

// Save writes each part that needs it, asking for a path where it has none, and
// calls then once all are saved.
func (a *Actions) Save(then func()) { a.saveParts(a.doc.Parts(), nil, then) }

func (a *Actions) saveParts(parts []disk.Part, saved []string, then func()) {
	if len(saved) > 0 {
		a.shell.Say("Saved " + strings.Join(saved, " and ") + a.unsavedHint())
	}
	for i, part := range parts {
		if part.Wanted() {
			a.savePart(part, func() { a.saveParts(parts[i+1:], append(saved, part.Path()), then) })
			return
		}
	}
	if len(saved) == 0 {
		a.shell.Say("Nothing has changed. S saves under another name, and x exports.")
	}
	then()
}

// unsavedHint names a part that saving passes over, since it could be made again.
func (a *Actions) unsavedHint() string {
	for _, part := range a.doc.Parts() {
		if part.Path() == "" && !part.Wanted() {
			return "; S saves the " + part.Noun() + " too"
		}
	}
	return ""
}

func (a *Actions) savePart(part disk.Part, then func()) {
	if part.Path() == "" {
		a.saveAs(part, then)
		return
	}
	elsewhere := workbench.Answer{Key: "a", Name: "save under another name", Run: func() { a.saveAs(part, then) }}
	switch err := a.write(part, part.Path(), false, then); {
	case errors.Is(err, disk.ErrChanged):
		a.shell.Confirm(part.Path()+" has been changed by someone else since it was read.",
			elsewhere,
			workbench.Answer{Key: "o", Name: "overwrite their changes",
				Run: func() { a.shell.Fail(a.write(part, part.Path(), true, then)) }},
			workbench.Answer{Key: "r", Name: "reload it (u brings yours back)", Run: func() { a.reload(part) }})
	case err != nil:
		a.shell.Confirm(err.Error(), elsewhere)
	}
}

func (a *Actions) write(part disk.Part, path string, force bool, then func()) error {
	if err := part.Save(path, force); err != nil {
		return err
	}
	a.kept = nil
	then()
	return nil
}

func (a *Actions) saveAs(part disk.Part, then func()) {
	start := part.Path()
	if start == "" {
		start = part.Suggest()
	}
	a.shell.PickFile(workbench.FilePicker{
		Title: fmt.Sprintf("Save the %s as", part.Noun()), Start: start, New: true,
		Refuse: func(path string) error { return a.doc.Refuses(part, path) },
		// The picker has asked about a file that exists.
		Accept: func(path string) error { return a.write(part, path, true, then) },
	})
}

func (a *Actions) pickPart() {
	var options []workbench.Option
	for _, part := range a.doc.Parts() {
		option := workbench.Option{Name: part.Noun(), Detail: part.Path(), Run: func() {
			a.saveAs(part, func() { a.shell.Say("Saved " + part.Path()) })
		}}
		if option.Detail == "" {
			option.Detail = "has no file yet"
		}
		options = append(options, option)
	}
	if len(options) == 1 {
		options[0].Run()
		return
	}
	a.shell.Pick(workbench.Picker{Title: "Save as", Options: options})
}
