package modes

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/screentest"
)

// inVersion1 works in a copy of the files that the first release stored. They must never be rewritten.
func inVersion1(t *testing.T) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	return folder
}

func TestFilesOfVersion1OpenWhole(t *testing.T) {
	inVersion1(t)
	signup := map[string]string{"rows": "23", "pairs": "120/120", "pairs.invalid": "0"}
	for paths, c := range map[string]struct {
		figures map[string]string
		texts   []string
	}{
		"signup.pict":             {figures: map[string]string{"pairs": "120/120", "pairs.impossible": "9"}},
		"signup.pict signup.csv":  {figures: signup},
		"signup.pict signup.md":   {figures: signup},
		"signup.pict signup.json": {figures: signup},
		"signup.pict signup.xlsx": {figures: signup},
		"edited.pict edited.tsv": {map[string]string{"pairs": "22/24", "pinned": "Chrome + ru + viewer + light"},
			[]string{"PW4", "edit refused", "retest (was pass)", "retest (was fail)"}},
		"tcp.mmd":                       {figures: map[string]string{"transitions": "19/19"}},
		"tcp.csv":                       {figures: map[string]string{"transitions": "19/19"}},
		"counter.mmd":                   {figures: map[string]string{"arrows": "6"}},
		"counter.mmd counter-tests.tsv": {figures: map[string]string{"tests": "2"}},
		"player.puml player-tests.tsv":  {figures: map[string]string{"steps": "17", "transitions": "10/10"}},
		"timetable.rel":                 {figures: map[string]string{"relations": "3", "anchors": "2", "mutants": "3", "errors": "0"}},
	} {
		screen := screentest.Start(t, Config(), 200, 50, func(shell *workbench.Shell) error {
			return shell.Load(workbench.Source{Paths: strings.Fields(paths)})
		})
		screen.Want(c.texts...)
		for name, want := range c.figures {
			if got := screen.Figure(name); got != want || screen.Shell.Mode().Unsaved() {
				t.Errorf("%s: %s is %s, want %s with nothing unsaved:\n%s", paths, name, got, want, screen.Frame())
			}
		}
	}
}

func TestRecoveryCopiesOfVersion1ComeBack(t *testing.T) {
	folder := inVersion1(t)
	for name, texts := range map[string][]string{
		"factors": {"✗ PW1", "my own words", "pairs 9/12"}, "machine": {"Broken", "Counting"}, "relations": {"space turn on", "anchor clean"},
	} {
		data, err := os.ReadFile(filepath.Join("recovery", name+".json"))
		config := Config()
		config.Recovery = t.TempDir()
		if err == nil {
			data = bytes.ReplaceAll(data, []byte("FOLDER"), []byte(filepath.ToSlash(folder)))
			err = os.WriteFile(filepath.Join(config.Recovery, "1.json"), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		screen := screentest.Start(t, config, 200, 50, func(shell *workbench.Shell) error {
			defer files.OfferRecovery(shell)
			return Welcome(shell)
		})
		screen.Press("r")
		screen.Want(append(texts, "Recovered")...)
	}
}

func TestLessonsOfVersion1OpenWithEachStep(t *testing.T) {
	inVersion1(t)
	paths, _ := filepath.Glob("lessons/*.lesson")
	for _, path := range paths {
		l, err := lesson.Find(path, "")
		text, _ := os.ReadFile(path)
		if err != nil || len(l.Steps) != bytes.Count(text, []byte("\n## ")) {
			t.Fatalf("%s: %v", path, err)
		}
		screen := screentest.Start(t, Config(), 80, 24, func(shell *workbench.Shell) error { return lesson.Start(shell, l) })
		screen.Want(l.Steps[0].Title)
	}
	if len(paths) != 11 {
		t.Errorf("%d lessons", len(paths))
	}
}
