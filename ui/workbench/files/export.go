package files

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/save"
	"pairlab/model/table"
	"pairlab/model/workflow"
	"pairlab/ui/theme"
	"pairlab/ui/workbench"
)

// Export is one thing that can be written out or copied.
type Export struct {
	// Name reads well after "the", as "suite as csv".
	Name, Detail string
	// Extension ends the proposed file name.
	Extension string
	// Binary exports are not offered for the clipboard.
	Binary bool
	Bytes  func() ([]byte, error)
	// Slow takes the place of Bytes where making them would stall the screen. It
	// returns work for another goroutine, which starts once there is a path.
	Slow func() (func(context.Context) ([]byte, error), error)

	// suite is nil unless the export is a table, which it is in format.
	suite  func() (export.Suite, error)
	format table.Format
}

// prepare returns the work of making the output, which a slow export does in another goroutine.
func (e Export) prepare() (func(context.Context) (save.Output, error), error) {
	if e.Slow != nil {
		render, err := e.Slow()
		return func(ctx context.Context) (out save.Output, err error) {
			out.Data, err = render(ctx)
			return out, err
		}, err
	}
	data, err := e.Bytes()
	out := save.Output{Data: data, Format: e.format}
	if err == nil && e.suite != nil {
		out.Suite, err = e.suite()
	}
	if e.format == table.Gherkin {
		out.Data = nil // it depends on the feature that is there
	}
	return func(context.Context) (save.Output, error) { return out, nil }, err
}

// TableExports offers a table in each format.
func TableExports(noun string, content func() *model.Table) []Export {
	exports := SuiteExports(noun, func() (export.Suite, error) { return export.Suite{Table: content()}, nil })
	return slices.DeleteFunc(exports, func(e Export) bool { return e.format == export.Cases })
}

// SuiteExports offers a suite in each format.
func SuiteExports(noun string, content func() (export.Suite, error)) []Export {
	var exports []Export
	for _, format := range export.Formats {
		exports = append(exports, Export{
			Name: noun + " as " + string(format.Name), Detail: format.Use, Extension: format.Extension,
			Binary: format.Name == table.XLSX, suite: content, format: format.Name,
			Bytes: func() ([]byte, error) {
				s, err := content()
				if err != nil {
					return nil, err
				}
				return s.Bytes(format.Name)
			},
		})
	}
	return exports
}

// likeliestFirst lists the exports. A suite that came from a workflow most likely goes back into it.
func (a *Actions) likeliestFirst() []Export {
	at := slices.IndexFunc(a.exports, func(e Export) bool { return e.format == export.GitHubInclude })
	if doc, ok := a.doc.(interface{ Matrix() *workflow.Matrix }); !ok || doc.Matrix() == nil || at < 0 {
		return a.exports
	}
	return slices.Concat(a.exports[at:at+1], a.exports[:at], a.exports[at+1:])
}

func (a *Actions) pickExport() {
	var options []workbench.Option
	for _, e := range a.likeliestFirst() {
		options = append(options, workbench.Option{Name: e.Name, Detail: e.Detail, Run: func() { a.Export(e) }})
	}
	a.shell.Pick(workbench.Picker{Title: "Export", Options: options})
}

// Export asks for a path and writes to it. The document's own files are refused.
func (a *Actions) Export(e Export) {
	render, err := e.prepare()
	if err != nil {
		a.shell.Fail(err)
		return
	}
	beside := a.doc.Parts()[0].Suggest()
	stem := strings.TrimSuffix(beside, filepath.Ext(beside))
	if a.doc.Refuses(nil, stem+e.Extension) != nil {
		stem += "-export"
	}
	a.shell.PickFile(workbench.FilePicker{Title: "Export the " + e.Name, Start: stem + e.Extension, New: true,
		Refuse: func(path string) error { return a.doc.Refuses(nil, path) },
		Accept: func(path string) error {
			if e.Slow == nil {
				out, _ := render(context.Background())
				return a.writeExport(e, save.Target{Path: path}, out)
			}
			a.shell.Say("Writing " + path + theme.GlyphBusy)
			a.shell.Start("export "+path, func(ctx context.Context, _ *workbench.Job) func() {
				out, err := render(ctx)
				return func() {
					if err == nil {
						err = a.writeExport(e, save.Target{Path: path}, out)
					}
					a.shell.Fail(err)
				}
			})
			return nil
		}})
}

// writeExport asks first if the file holds work of the user's, and says what that is.
func (a *Actions) writeExport(e Export, target save.Target, out save.Output) error {
	err := target.Write(out)
	if loss, refused := errors.AsType[*save.Loss](err); refused {
		target.Force = true
		a.shell.Confirm("Replacing "+loss.Path+" would lose "+loss.What+".",
			workbench.Answer{Key: "r", Name: "replace it anyway", Run: func() { a.shell.Fail(a.writeExport(e, target, out)) }},
			workbench.Answer{Key: "n", Name: "choose another name", Run: func() { a.Export(e) }})
		return nil
	}
	if err == nil {
		a.shell.Say("Exported the " + e.Name + " to " + target.Path)
	}
	return err
}

func (a *Actions) pickCopyFormat() {
	var options []workbench.Option
	for _, e := range a.likeliestFirst() {
		if !e.Binary && e.Slow == nil {
			options = append(options, workbench.Option{Name: e.Name, Detail: e.Detail, Run: func() { a.copy(e) }})
		}
	}
	a.shell.Pick(workbench.Picker{Title: "Copy", Options: options})
}

func (a *Actions) copy(e Export) {
	data, err := e.Bytes()
	if err != nil {
		a.shell.Fail(err)
		return
	}
	a.shell.Copy("the "+e.Name, string(data))
}
