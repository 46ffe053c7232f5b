package factors

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/table"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

// The property: whatever keys are pressed before a save, each text of the user's is still in the
// file, on the same test, unless the user removed that very row. No ID names another test than
// before, and no result stands beside values that it was not got with.

const (
	plannedModel = "Browser: Chrome, Firefox, Safari\nLocale: en, ru\nRole: viewer, editor\n"
	planTitle    = "Plan for release seven"
	planFooter   = "Signed off by Ann"
)

// plan is a random suite as a tester keeps it. Each text in it is unlike any other.
type plan struct {
	path string
	grid [][]string
	// comments has, by ID, those on a workbook's cells.
	comments map[string]string
}

func randomPlan(r *rand.Rand) plan {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	p := plan{path: "plan" + pick(".csv", ".tsv", ".md", ".xlsx"), comments: map[string]string{}}
	p.grid = [][]string{{
		"ID", "Browser", "Locale", "Role", pick("Result", "Status", "Actual"), pick("Notes", "Tester"),
		pick("Expected Output", "Ticket"),
	}}
	for i := range 3 + r.IntN(6) {
		id := fmt.Sprint("T", i+1)
		p.grid = append(p.grid, []string{
			id, pick("Chrome", "Firefox", "Safari"), pick("en", "ru"), pick("viewer", "editor"),
			pick("", "", "pass", "Blocked", "fail: bug of "+id+"."), pick("", "", "note on "+id+"."),
			pick("", "", "more on "+id+"."),
		})
		if strings.HasSuffix(p.path, ".xlsx") && r.IntN(3) == 0 {
			p.comments[id] = "comment on " + id
		}
	}
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p plan) write(t *testing.T) {
	format, _ := table.FormatOf(p.path)
	if format != table.XLSX {
		data, err := table.Write(&model.Table{Header: p.grid[0], Rows: p.grid[1:]}, format)
		check(t, err)
		writeFile(t, p.path, planTitle+"\n\n"+strings.TrimPrefix(string(data), "\ufeff")+"\n"+planFooter+"\n")
		return
	}
	book := excelize.NewFile()
	check(t, book.SetCellStr("Sheet1", "A1", planTitle))
	for i, cells := range p.grid {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+3), &cells))
		if text, has := p.comments[cells[0]]; has {
			check(t, book.AddComment("Sheet1", excelize.Comment{Cell: fmt.Sprint("B", i+3), Author: "Ann", Text: text}))
		}
	}
	_, err := book.NewSheet("Budget")
	check(t, err)
	check(t, book.SetCellStr("Budget", "A1", planFooter))
	check(t, book.SaveAs(p.path))
}

// read gives the file's tests by ID, a workbook's comments by the ID on their line, and all its text. It does
// not use package suite.
func (p plan) read(t *testing.T) (tests map[string][]string, header []string, comments map[string]string, text string) {
	sheet, err := table.ReadFile(p.path, table.Options{Columns: []string{"ID", "Browser"}})
	check(t, err)
	tests, comments = map[string][]string{}, map[string]string{}
	for _, cells := range sheet.Rows {
		if tests[cells[0]] != nil {
			t.Fatalf("two rows are called %s", cells[0])
		}
		tests[cells[0]] = cells
	}
	if sheet.Format != table.XLSX {
		data, err := os.ReadFile(p.path)
		check(t, err)
		return tests, sheet.Header, comments, string(data)
	}
	book, err := excelize.OpenFile(p.path)
	check(t, err)
	found, err := book.GetComments("Sheet1")
	check(t, err)
	for _, comment := range found {
		_, line, _ := excelize.CellNameToCoordinates(comment.Cell)
		id, _ := book.GetCellValue("Sheet1", fmt.Sprint("A", line))
		comments[id] = comment.Text
	}
	title, _ := book.GetCellValue("Sheet1", "A1")
	footer, _ := book.GetCellValue("Budget", "A1")
	return tests, sheet.Header, comments, title + footer
}

// pressAtRandom does one thing, and notes the rows that it removes.
func pressAtRandom(r *rand.Rand, screen *screentest.Screen, step int, removed map[string]bool) {
	typed := func(text string, keys ...string) func() {
		return func() {
			screen.Press(keys...)
			enter(screen, text)
		}
	}
	keys := func(keys ...string) func() { return func() { screen.Press(keys...) } }
	toRow := slices.Concat([]string{"4", "home"}, slices.Repeat([]string{"down"}, r.IntN(8)))
	actions := []func(){
		keys("r"), keys("r"), keys("f"), keys("u"), keys("0", "esc"), keys("+"), keys("-"), keys("="),
		keys("1", "home", "down", "b"), keys("1", "home", "down", "J"), keys(append(toRow, "space")...),
		keys(append(toRow, "p")...), keys("4", "a"),
		typed(fmt.Sprintf("Net%d: wifi, lte", step), "1", "end", "a"),
		typed(fmt.Sprint("Last", step), "1", "end", "e"),
		typed(fmt.Sprint("Edge", step), "1", "home", "2", "end", "a"),
		typed(`NOT ([Browser] = "Safari")`, "3", "a"),
	}
	actions[r.IntN(len(actions))]()
	for screen.Shell.InDialog() {
		screen.Press("esc")
	}
	for _, row := range screen.Shell.Mode().(*Mode).doc.Rows() {
		removed[row.ID] = removed[row.ID] || row.Removed
	}
}

func TestNoKeyLosesATextOfTheUsersOrMovesItToAnotherTest(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Chdir(t.TempDir())
			r := rand.New(rand.NewPCG(seed, 12))
			p := randomPlan(r)
			p.write(t)
			writeFile(t, "plan.pict", plannedModel)
			removed, known := map[string]bool{}, map[string]string{}
			for _, cells := range p.grid[1:] {
				known[cells[0]] = strings.Join(cells[1:4], " ")
			}
			for session := range 2 {
				screen := showSource(t, workbench.Source{Paths: []string{"plan.pict", p.path}})
				for step := range 6 {
					if pressAtRandom(r, screen, 10*session+step, removed); step%2 == 1 {
						screen.Press("s")
						if doc := screen.Shell.Mode().(*Mode).doc; doc.Dirty() {
							t.Fatalf("not saved:\n%s", screen.Frame())
						}
						p.checkSaved(t, removed, known)
					}
				}
				screen.Shell.Close()
			}
		})
	}
}

// checkSaved takes the first three factors to say which test a row is; known has them for each ID that was ever saved.
func (p plan) checkSaved(t *testing.T, removed map[string]bool, known map[string]string) {
	t.Helper()
	tests, header, comments, text := p.read(t)
	if !strings.Contains(text, planTitle) || !strings.Contains(text, planFooter) {
		t.Fatalf("the prose is gone:\n%s", text)
	}
	for id, cells := range tests {
		values := strings.Join(cells[1:4], " ")
		if was, seen := known[id]; seen && was != values {
			t.Fatalf("%s was %s, and is now %s", id, was, values)
		}
		known[id] = values
	}
	results := slices.Index(header, p.grid[0][4])
	for _, was := range p.grid[1:] {
		id, now := was[0], tests[was[0]]
		if now == nil && (removed[id] || strings.Join(was[4:], p.comments[id]) == "") {
			continue
		}
		for _, own := range was[4:] {
			if !strings.Contains(strings.Join(now, "\n"), own) || now == nil {
				t.Fatalf("%s has lost %q: %q", id, own, now)
			}
		}
		if comments[id] != p.comments[id] {
			t.Fatalf("%s has the comment %q, and had %q", id, comments[id], p.comments[id])
		}
		if outcome, _ := model.ParseOutcome(now[results]); outcome != model.NotRun && strings.Join(now[4:results], "") != "" {
			t.Fatalf("%s has a new value, and still its result: %q", id, now)
		}
	}
}
