package factors

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

const teamSuite = "Release 7\r\nrole;Owner;BROWSER;Locale;Result\r\nviewer;ann;chrome;ru;OK\r\neditor;bo;Chorme;;\r\n"

func openTeamFiles(t *testing.T) *Document {
	folder := t.TempDir()
	return open(t, write(t, folder, "s.csv", teamSuite),
		write(t, folder, "m.pict", "\ufeff# caf\xe9\r\n"+strings.ReplaceAll(browsersText, "\n", "\r\n")))
}

func save(t *testing.T, part disk.Part) string {
	t.Helper()
	must(t, part.Save(part.Path(), false))
	equal(t, "dirty after saving", part.Dirty(), false)
	return read(t, part.Path())
}

func TestSavingChangesOnlyWhatWasEdited(t *testing.T) {
	d := openTeamFiles(t)
	before := read(t, d.ModelFile().Path())
	equal(t, "dirty", d.Dirty(), false)
	equal(t, "suite", save(t, d.SuiteFile()), teamSuite)
	apply(t, d, SetValue(locale, 0, "de"))
	equal(t, "model", save(t, d.ModelFile()), strings.Replace(before, "ru", "de", 1))
	equal(t, "suite", save(t, d.SuiteFile()), strings.Replace(teamSuite, ";ru;", ";de;", 1))
}

func TestWorkSurvivesEachFormat(t *testing.T) {
	d := browsers(t)
	d.TogglePinned(0)
	d.SetResult(1, "=fail")
	d.ToggleRemoved(3)
	folder := t.TempDir()
	modelPath := write(t, folder, "m.pict", browsersText)
	for _, format := range []table.Format{table.TSV, table.CSV, table.XLSX, table.Markdown, table.JSON} {
		path := filepath.Join(folder, "s"+format.Extension())
		must(t, d.SuiteFile().Save(path, false))
		save(t, d.SuiteFile())
		again := open(t, modelPath, path)
		for i, line := range lines(d) {
			// A new workbook has a column for notes too.
			equal(t, string(format), strings.TrimRight(strings.TrimSuffix(lines(again)[i], "Notes"), "|"),
				strings.TrimRight(line, "|"))
		}
		equal(t, "pinned", again.Rows()[0].Pinned, true)
	}
}

func TestOneFileIsNeverSavedOverAnother(t *testing.T) {
	folder := t.TempDir()
	acts := write(t, folder, "m.txt", "[System]\nName: m\n\n[Parameter]\nA (enum) : x, y\nB (boolean) : true, false\n")
	d := open(t, acts, write(t, folder, "s.tsv", "A\tB\nx\ttrue\n"))
	equal(t, "path, and that proposed", []string{d.ModelFile().Path(), d.ModelFile().Suggest()},
		[]string{"", filepath.Join(folder, "m.pict")})
	for _, err := range []error{d.ModelFile().Save(acts, true), d.SuiteFile().Save(acts, true),
		d.ModelFile().Save(d.SuiteFile().Path(), true)} {
		if err == nil {
			t.Fatal("a file was overwritten")
		}
	}
}

func TestASuiteAloneGivesItsModel(t *testing.T) {
	path := write(t, t.TempDir(), "s.tsv", "Test ID\tOS\tSize\nTC-1\tLinux\t1,5\nTC-2\tmacOS\t2\n")
	d := open(t, path)
	wantCovered(t, d, 2, 2, 4)
	if len(d.Notes()) != 1 || d.ModelFile().Wanted() {
		t.Fatalf("notes %q; wants a model file: %v", d.Notes(), d.ModelFile().Wanted())
	}
	d.FillGaps()
	wantCovered(t, d, 2, 4, 4)
	equal(t, "IDs", d.Table().Cells(0), []string{"TC-1", "TC-2", "TC-3", "TC-4"})

	write(t, filepath.Dir(path), "s.tsv", "OS\tSize\nBSD\t1\n")
	must(t, d.SuiteFile().Reload())
	wantCovered(t, d, 2, 1, 1)
}

func TestValueListsGiveALiveSuite(t *testing.T) {
	d, err := ImportValues(write(t, t.TempDir(), "v.csv", "OS,DB\nLinux,pg\nmacOS,my\nWindows,\n"), "")
	must(t, err)
	wantCovered(t, d, 2, 6, 6)
}

func TestAFaultyModelOpensWithItsSuite(t *testing.T) {
	folder := t.TempDir()
	d := open(t, write(t, folder, "m.pict", "Browser: Chrome\nLocale:\nIF ["),
		write(t, folder, "s.tsv", "Browser\tLocale\nChrome\ten\n"))
	equal(t, "out of date", d.OutOfDate(), true)
	d.ReplaceText("fix", "Browser: Chrome\nLocale: ru, en\n")
	wantCovered(t, d, 2, 1, 2)
}

func TestASuiteOfAnotherModelIsRefused(t *testing.T) {
	folder := t.TempDir()
	_, err := Open([]string{write(t, folder, "m.pict", browsersText), write(t, folder, "s.tsv", "X\tY\n1\t2\n")}, "")
	if err == nil || !strings.Contains(err.Error(), "s.tsv") {
		t.Fatalf("error: %v", err)
	}
}

func TestAMissingModelIsMadeByTheFirstSave(t *testing.T) {
	d := open(t, filepath.Join(t.TempDir(), "new.pict"))
	apply(t, d, AddFactors(0, "A: 1, 2"))
	equal(t, "saved", save(t, d.ModelFile()), "A: 1, 2\n")
}

func TestASnapshotBringsBackEditsAndStillSparesChangedFiles(t *testing.T) {
	d := openTeamFiles(t)
	apply(t, d, AddFactors(3, "Net: wifi, lte"))
	d.ToggleRemoved(1)
	must(t, d.Draft(AddRule(`IF [Net] =`)))
	data, err := d.Snapshot()()
	must(t, err)
	write(t, filepath.Dir(d.ModelFile().Path()), "m.pict", "Theirs: 1\n")

	again := New()
	must(t, again.Restore(data))
	equal(t, "view", viewOf(again), viewOf(d))
	if saved := save(t, again.SuiteFile()); !strings.HasPrefix(saved, "Release 7\r\nrole;Owner;BROWSER;Locale;Net;Result\r\n") {
		t.Fatalf("the suite lost its style: %q", saved)
	}
	if err := again.ModelFile().Save(again.ModelFile().Path(), false); !errors.Is(err, disk.ErrChanged) {
		t.Fatalf("saving over their change: %v", err)
	}
}
