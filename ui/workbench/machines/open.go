package machines

import (
	"fmt"

	"pairlab/samples"
	"pairlab/ui/document"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench"
)

// Samples lists the built-in machines.
func Samples() []workbench.Sample {
	var all []workbench.Sample
	for _, s := range samples.Machines() {
		all = append(all, workbench.Sample{Name: s.Name, Title: s.Title,
			Source: workbench.Source{FS: samples.FS, Paths: []string{s.Model}}})
	}
	return all
}

// Open is the workbench.Opener for a state machine, with its tests if there is a second path.
// A file that is not there yet starts an empty machine.
func Open(shell *workbench.Shell, from workbench.Source) (workbench.Mode, error) {
	file, isNew, err := document.ReadText(from.FS, from.Paths[0], from.Encoding)
	if err != nil {
		return nil, err
	}
	if isNew && len(from.Paths) > 1 {
		return nil, fmt.Errorf("%s: there is no such file", from.Paths[0])
	} else if isNew {
		shell.Say(from.Paths[0] + " is new. Press a to add a transition, and s to save the file.")
	}
	doc := machinedoc.New(file, from.Sheet)
	if len(from.Paths) > 1 {
		if err := doc.OpenTests("", from.FS, from.Paths[1], from.Encoding); err != nil {
			return nil, err
		}
	}
	return newMode(shell, doc), nil
}
