package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"pairlab/model"
	"pairlab/model/table"
	"pairlab/ui/cli"
)

// writers are the calls that write FILE. A word that starts with @ is a file of the folder.
var writers = []string{
	"generate @m.pict -o FILE",
	"generate @wider.pict -o FILE",
	"generate @narrower.pict -o FILE",
	"generate @wider.pict --keep FILE -o FILE",
	"generate @narrower.pict --keep FILE -o FILE",
	"generate @m.pict --keep FILE -o FILE --format json",
	"generate @m.pict --keep FILE -o FILE --format cases",
	"generate @m.pict --keep @one.csv -o FILE",
	"generate @m.pict --template {Browser} -o FILE",
	"generate @m.pict --format github-matrix -o FILE",
	"convert @one.csv -o FILE",
	"convert @m.pict --to pict -o FILE",
	"convert @door.mmd -o FILE",
	"tour @door.mmd -o FILE",
	"report @m.pict -o FILE",
	"diagnose @m.pict FILE --add",
	"run @m.pict FILE -- true",
	"run @m.pict -o FILE -- true",
	"run @m.pict --junit FILE -- true",
}

var writersFolder = map[string]string{
	"m.pict":        "Browser: Chrome, Firefox\nLocale: en, ru\nRole: viewer, editor\n",
	"wider.pict":    "Browser: Chrome, Firefox, Safari\nLocale: en, ru\nRole: viewer, editor\nTheme: light, dark\n",
	"narrower.pict": "Browser: Chrome, Firefox\nLocale: en, ru\n",
	"one.csv":       "Browser,Locale,Role\nChrome,ru,viewer\n",
	"door.mmd":      "stateDiagram-v2\n[*] --> Shut\nShut --> Open: pull\nOpen --> Shut: push\n",
}

// usersFile is a suite in which each text of the user's is unique.
type usersFile struct {
	model.Table
	// tests gives the values of the row that each text is on; none for a text outside the table.
	tests map[string][]string
}

func (u *usersFile) text(values ...string) string {
	text := fmt.Sprintf("remark%dx", len(u.tests))
	u.tests[text] = values
	return text
}

func drawUsersFile(t *rapid.T, extension string) (*usersFile, []byte) {
	u := &usersFile{tests: map[string][]string{}}
	extras := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"Notes", "Ticket", "Tester", "Expected", "Result", "Status",
		"Приоритет"}),
		0, 3, rapid.ID).Draw(t, "columns")
	u.Header = append([]string{"Browser", "Locale", "Role"}, extras...)
	full := rapid.Bool().Draw(t, "every cell is filled")
	for range rapid.IntRange(1, 5).Draw(t, "rows") {
		var row []string
		for _, values := range [][]string{{"Chrome", "Firefox"}, {"en", "ru"}, {"viewer", "editor"}} {
			row = append(row, rapid.SampledFrom(values).Draw(t, "value"))
		}
		for _, title := range extras {
			switch {
			case !full && rapid.Bool().Draw(t, "blank"):
				row = append(row, "")
			case title == "Result":
				row = append(row, "fail: "+u.text(row[:3]...))
			default:
				row = append(row, u.text(row[:3]...))
			}
		}
		u.Rows = append(u.Rows, row)
	}
	format, _ := table.FormatOf(extension)
	data, err := table.Write(&u.Table, format)
	if format == table.Gherkin {
		data = append([]byte("Feature: "+u.text()+"\nScenario Outline: a\nGiven <Browser>\n"), data...)
	}
	if err != nil {
		t.Fatal(err)
	}
	if rapid.Bool().Draw(t, "prose") {
		data = u.withProse(t, format, data)
	}
	return u, data
}

func (u *usersFile) withProse(t *rapid.T, format table.Format, data []byte) []byte {
	switch format {
	case table.JSON:
		return fmt.Appendf(nil, `{"title": %q, "rows": %s}`, u.text(), data)
	case table.Gherkin:
		return fmt.Appendf(data, "\n# %s\n", u.text())
	case table.XLSX:
		book, err := excelize.OpenReader(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		_, _ = book.NewSheet("Budget")
		_ = book.SetCellStr("Budget", "B2", u.text())
		buffer, _ := book.WriteToBuffer()
		return buffer.Bytes()
	}
	return fmt.Appendf(nil, "%s\n\n%s\n%s\n", u.text(), data, u.text())
}

// linesOf gives a file's lines, or the rows of all its sheets.
func linesOf(data []byte) (lines []string) {
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		return strings.Split(string(data), "\n")
	}
	for _, sheet := range book.GetSheetList() {
		rows, _ := book.GetRows(sheet)
		for _, row := range rows {
			lines = append(lines, strings.Join(row, "\t"))
		}
	}
	return lines
}

func callIn(folder, call, target string) error {
	args := strings.Fields(call)
	for i, arg := range args {
		if name, isFile := strings.CutPrefix(strings.Replace(arg, "FILE", "@"+target, 1), "@"); isFile {
			args[i] = filepath.Join(folder, name)
		}
	}
	root := cli.Root()
	root.SetArgs(args)
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	return root.Execute()
}

func folderForWriters(t *testing.T) string {
	folder := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for name, content := range writersFolder {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestNoCommandLosesTheUsersText(t *testing.T) {
	folder, rewritten := folderForWriters(t), 0
	rapid.Check(t, func(t *rapid.T) {
		extension := rapid.SampledFrom([]string{".csv", ".tsv", ".md", ".json", ".xlsx", ".feature"}).Draw(t, "format")
		path := filepath.Join(folder, "plan"+extension)
		u, before := drawUsersFile(t, extension)
		for _, call := range rapid.SliceOfN(rapid.SampledFrom(writers), 3, 3).Draw(t, "calls") {
			if err := os.WriteFile(path, before, 0o600); err != nil {
				t.Fatal(err)
			}
			_ = callIn(folder, call, filepath.Base(path)) // it may refuse
			after, _ := os.ReadFile(path)
			if bytes.Equal(before, after) {
				continue
			}
			rewritten += min(len(u.tests), 1)
			lines := linesOf(after)
			for text, values := range u.tests {
				at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
				if at < 0 || slices.ContainsFunc(values, func(v string) bool { return !strings.Contains(lines[at], v) }) {
					t.Fatalf("%s lost %s %v:\n%s\nbecame\n%s", call, text, values, strings.Join(linesOf(before), "\n"),
						strings.Join(lines, "\n"))
				}
			}
		}
	})
	if rewritten == 0 {
		t.Error("no file with the user's text was ever written")
	}
}

// After a fresh checkout nothing is known of a file but its content.
func TestACommandReplacesItsOwnOutputFromElsewhere(t *testing.T) {
	folder := folderForWriters(t)
	const renamed = "App: Chrome, Firefox\nLocale: en, ru\nRole: viewer, editor\n"
	const otherValue = "Browser: Chrome, Firefox\nLocale: en, de\nRole: viewer, editor\n"
	for call, extensions := range map[string]string{
		"generate @own.pict -o FILE":                        ".csv .tsv .txt .md .json .jsonl .xlsx .feature .yml",
		"generate @own.pict --format cases -o FILE":         ".json",
		"generate @own.pict --format github-matrix -o FILE": ".json .out",
		"generate @own.pict --template Use{Locale} -o FILE": ".txt .sh .csv",
		"convert @own.pict -o FILE":                         ".pict",
		"report @own.pict -o FILE":                          ".html",
		"run @own.pict -o FILE -- true":                     ".csv .xlsx",
		"run @own.pict --junit FILE -- true":                ".xml",
		"tour @door.mmd -o FILE":                            ".csv .xlsx .feature",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			for _, changed := range []string{writersFolder["wider.pict"], renamed, otherValue} {
				_ = os.Remove(filepath.Join(folder, "out"+extension))
				for _, text := range []string{writersFolder["m.pict"], changed} {
					t.Setenv("XDG_CACHE_HOME", t.TempDir())
					_ = os.WriteFile(filepath.Join(folder, "own.pict"), []byte(text), 0o600)
					if err := callIn(folder, call, "out"+extension); err != nil {
						t.Errorf("%s, after the model became %q: %v", call, text, err)
					}
				}
			}
		}
	}
}

func TestARowAddedByHandIsFoundWithNoDigest(t *testing.T) {
	folder := t.TempDir()
	suite := filepath.Join(folder, "suite.csv")
	rapid.Check(t, func(rt *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(2, 3), 3, 4).Draw(rt, "values of each factor")
		generate := func() error {
			var text strings.Builder
			for f, size := range sizes {
				fmt.Fprintf(&text, "F%d: %s\n", f, strings.Join(strings.Fields("a b c d e")[:size], ", "))
			}
			t.Setenv("XDG_CACHE_HOME", t.TempDir())
			_ = os.WriteFile(filepath.Join(folder, "m.pict"), []byte(text.String()), 0o600)
			return callIn(folder, "generate @m.pict -o FILE", "suite.csv")
		}
		_ = os.Remove(suite)
		if err := generate(); err != nil {
			rt.Fatal(err)
		}
		before, _ := os.ReadFile(suite)
		var cells []string
		for _, size := range sizes {
			cells = append(cells, string(rune('a'+rapid.IntRange(0, size-1).Draw(rt, "value"))))
		}
		added := strings.Join(cells, ",")
		byHand := rapid.Bool().Draw(rt, "a row is added") && !bytes.Contains(before, []byte(added))
		if byHand {
			_ = os.WriteFile(suite, append(before, added+"\n"...), 0o600)
		}
		sizes[0] += rapid.IntRange(0, 1).Draw(rt, "new values")
		if rapid.Bool().Draw(rt, "a new factor") {
			sizes = append(sizes, 2)
		}
		err := generate()
		after, _ := os.ReadFile(suite)
		if byHand && !bytes.Contains(after, []byte("\n"+added)) || !byHand && err != nil {
			rt.Fatalf("got %v for\n%s\nwith %s added: %t", err, before, added, byHand)
		}
	})
}
