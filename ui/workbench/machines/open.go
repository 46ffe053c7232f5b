package machines

import (
	"io/fs"
	"strings"

	"pairlab/model/machine/source"
	"pairlab/samples"
	"pairlab/ui/document/disk"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Claims reports whether a source's first file holds a state machine.
func Claims(from workbench.Source) bool {
	return source.Recognize(from.Paths[0], func() string {
		// A file that cannot be read is reported by the mode that opens it.
		text, _ := files.ReadText(from)
		return text.Saved.Content
	})
}

// Samples lists the built-in machines.
func Samples() []workbench.Sample {
	var all []workbench.Sample
	for _, s := range samples.Machines() {
		all = append(all, workbench.Sample{Name: s.Name, Title: s.Title, Source: workbench.Source{FS: samples.FS, Paths: []string{s.Model}}})
	}
	return all
}

// Open is the workbench.Opener for a state machine, with its tests if there is a second path.
// A file that is not there yet starts an empty machine.
func Open(shell *workbench.Shell, from workbench.Source) (workbench.Mode, error) {
	file, isNew, err := files.ReadOrStart(from)
	if isNew {
		shell.Say(from.Paths[0] + " is new. a adds a transition, and s saves the file.")
	}
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(file.Saved.Content) == "" {
		file.Saved.Content = source.Blank(file.Name())
	}
	doc := machinedoc.New(source.Read(file.Name(), file.Saved.Content, 0))
	if len(from.Paths) > 1 {
		if err := openTests(doc, from); err != nil {
			return nil, err
		}
	}
	return newMode(shell, doc, &files.Text{
		File: file, Noun: "machine",
		Content: func() string { return doc.File().Content },
		Replace: func(label, content string) { doc.SetFile(label, doc.File().Reread(content)) },
	}), nil
}

func openTests(doc *machinedoc.Document, from workbench.Source) error {
	if from.FS == nil {
		return doc.OpenTests("", from.Paths[1], from.Encoding)
	}
	data, err := fs.ReadFile(from.FS, from.Paths[1])
	if err != nil {
		return err
	}
	return doc.LoadTests("", disk.File{}, from.Paths[1], data, from.Encoding)
}
