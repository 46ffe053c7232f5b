package files

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/atotto/clipboard"
	"github.com/aymanbagabas/go-osc52/v2"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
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
}

func (e Export) prepare() (func(context.Context) ([]byte, error), error) {
	if e.Slow != nil {
		return e.Slow()
	}
	data, err := e.Bytes()
	return func(context.Context) ([]byte, error) { return data, nil }, err
}

var formatUses = map[table.Format]string{
	table.TSV:          "tab-separated; pastes into a spreadsheet",
	table.CSV:          "comma-separated",
	table.XLSX:         "an Excel workbook",
	table.Markdown:     "a table for a wiki or a review",
	table.JSON:         "one object for each row",
	table.JSONLines:    "one object on each line",
	table.Gherkin:      "an Examples table",
	table.GitHubMatrix: "a matrix for GitHub Actions",
}

// TableExports offers a table in each format.
func TableExports(noun string, content func() *model.Table) []Export {
	var exports []Export
	for _, format := range table.Formats {
		exports = append(exports, Export{
			Name: noun + " as " + string(format), Detail: formatUses[format], Extension: format.Extension(), Binary: format == table.XLSX,
			Bytes: func() ([]byte, error) { return table.Write(content(), format) },
		})
	}
	return exports
}

func (a *Actions) pickExport() {
	var options []workbench.Option
	for _, e := range a.exports {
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
	if a.doc.Protects(stem+e.Extension) != nil {
		stem += "-export"
	}
	a.shell.PickFile(workbench.FilePicker{Title: "Export the " + e.Name, Start: stem + e.Extension, New: true, Accept: func(path string) error {
		if err := a.doc.Protects(path); err != nil {
			return err
		}
		write := func(ctx context.Context) error {
			data, err := render(ctx)
			if err != nil {
				return err
			}
			return file.Save(path, data)
		}
		done := "Exported the " + e.Name + " to " + path
		if e.Slow == nil {
			if err := write(context.Background()); err != nil {
				return err
			}
			a.shell.Say(done)
			return nil
		}
		a.shell.Say("Writing " + path + theme.GlyphBusy)
		a.shell.Start("export "+path, func(ctx context.Context, _ *workbench.Job) func() {
			err := write(ctx)
			return func() {
				a.shell.Say(done)
				a.shell.Fail(err)
			}
		})
		return nil
	}})
}

func (a *Actions) pickCopyFormat() {
	var options []workbench.Option
	for _, e := range a.exports {
		if !e.Binary && e.Slow == nil {
			options = append(options, workbench.Option{Name: e.Name, Detail: e.Detail, Run: func() { a.copy(e) }})
		}
	}
	a.shell.Pick(workbench.Picker{Title: "Copy", Options: options})
}

// copy tries both clipboards: the terminal's works over SSH but gives no
// answer, and the system's works where the terminal refuses.
func (a *Actions) copy(e Export) {
	data, err := e.Bytes()
	if err != nil {
		a.shell.Fail(err)
		return
	}
	a.shell.Emit(osc52.New(string(data)).String())
	a.shell.Start("copy", func(context.Context, *workbench.Job) func() {
		outcome := "Copied the " + e.Name
		if clipboard.WriteAll(string(data)) != nil {
			outcome += " through the terminal; if pasting gives nothing, x exports a file"
		}
		return func() { a.shell.Say(outcome) }
	})
}
