package relations

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/file"
	"pairlab/samples"
	"pairlab/ui/report/html"
	"pairlab/ui/report/verdict"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Samples are for the picker.
func Samples() (all []workbench.Sample) {
	for _, s := range samples.Relations() {
		all = append(all, workbench.Sample{Name: s.Name, Title: s.Title, Source: workbench.Source{FS: samples.FS, Paths: []string{s.Model}}})
	}
	return all
}

// besideSample finds a file beside one that is not on the disk, or else among
// the samples, which is all that a recovered sample has.
type besideSample workbench.Source

func (b besideSample) Open(name string) (fs.File, error) {
	if f, err := b.FS.Open(path.Join(path.Dir(b.Paths[0]), name)); err == nil {
		return f, nil
	}
	if f, err := samples.FS.Open(path.Join("relations", name)); err == nil {
		return f, nil
	}
	return nil, fmt.Errorf("the sample has no file %s; s saves the sample in a folder, where it can use your files", name)
}

func sampleFolder(source workbench.Source) fs.FS {
	if source.FS == nil {
		return nil
	}
	return besideSample(source)
}

func (m *Mode) path() string { return cmp.Or(m.text.File.Path, m.text.Name()) }

func (m *Mode) place() metamorphic.Place {
	if m.sample != nil {
		return metamorphic.Place{FS: m.sample}
	}
	return metamorphic.Place{Folder: filepath.Dir(m.path()), Encoding: m.runs.encoding}
}

// unpackSample puts a sample's tables and models beside it once it is saved. It replaces no file.
func (m *Mode) unpackSample() {
	sample := m.sample
	if sample == nil || m.text.File.Path == "" {
		return
	}
	m.sample = nil
	for _, name := range m.file().Paths() {
		target := filepath.Join(filepath.Dir(m.path()), name)
		data, err := fs.ReadFile(sample, name)
		if _, there := os.Lstat(target); err == nil && filepath.IsLocal(name) && errors.Is(there, fs.ErrNotExist) {
			m.shell.Fail(file.Save(target, data))
		}
	}
}

func (m *Mode) fileKeys() []workbench.Key {
	return append(m.Actions.Keys(),
		workbench.Key{Keys: []string{"H"}, Name: "HTML report", Disabled: m.needReport, Run: func() { m.Export(m.pageExport()) },
			Help: "Write one self-contained page with the verdicts, the mutants and the counterexamples."},
		workbench.Key{Keys: []string{"c"}, Name: "save counterexample", Footer: true, Disabled: m.needExample, Run: m.saveExample,
			Help: "Save both inputs, both outputs and the command that replays them, in a folder beside the file."})
}

func (m *Mode) needReport() string {
	if last := m.runs.last; last == nil {
		return "nothing has run yet; R runs the checks"
	} else if last.File.Text != m.file().Text || m.board.outdated {
		return "the file has changed since the last run; R runs it again"
	}
	return ""
}

func (m *Mode) export(name, detail, extension string, render func(*verdict.Account) ([]byte, error)) files.Export {
	return files.Export{Name: name, Detail: detail, Extension: extension, Bytes: func() ([]byte, error) {
		if why := m.needReport(); why != "" {
			return nil, errors.New(why)
		}
		m.runs.last.Path = m.path()
		return render(m.runs.last)
	}}
}

func (m *Mode) pageExport() files.Export {
	return m.export("report", "one HTML page for a review or a handout", ".html", html.Relations)
}

func (m *Mode) exports() []files.Export {
	return []files.Export{
		m.export("report as text", "as pairlab relate prints it", ".txt", func(a *verdict.Account) ([]byte, error) { return []byte(a.Text()), nil }),
		m.export("report as json", "every count and counterexample", ".json", (*verdict.Account).JSON),
		m.export("report as JUnit XML", "for a CI server", ".xml", (*verdict.Account).JUnit),
		m.pageExport(),
	}
}

func (m *Mode) needExample() string {
	if m.exampleHere() == nil {
		return "there is no counterexample under the cursor"
	}
	return ""
}

// saveExample saves the file first, since the replay reads it.
func (m *Mode) saveExample() {
	e, account := m.exampleHere(), m.runs.last
	save := func() {
		account.Path = m.path()
		folder := filepath.Join(filepath.Dir(m.path()), verdict.FolderFor(m.path()))
		if err := account.Save(folder, []*metamorphic.Example{e}); err != nil {
			m.shell.Fail(err)
			return
		}
		if account.Saved[e] == "" {
			m.shell.Warn("the change itself failed, so there is no pair to save")
			return
		}
		m.shell.Say("Saved. To replay it: " + account.Replay(e))
	}
	if m.text.File.Path != "" && !m.Unsaved() {
		save()
		return
	}
	m.shell.Confirm("The replay reads "+m.text.Name()+", which is not saved.", workbench.Answer{Key: "s", Name: "save both", Run: func() { m.Save(save) }})
}
