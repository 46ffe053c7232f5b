package factors

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/ui/document/history"
)

// Document is an open model and suite. It belongs to one goroutine; only its
// jobs and snapshots may run on others. What it returns must not be changed.
type Document struct {
	history    *history.History[*state]
	draftLabel string
	// turn counts the user's changes: a search belongs to the turn that began it.
	turn int
	// resultsTurn is the last turn that recorded the results of a run.
	resultsTurn int
	// suitesShown counts the engine's changes.
	suitesShown int

	files   files
	notes   []string
	jobs    map[jobKind]*run
	figures figures
}

func newDocument(s *state) *Document {
	d := &Document{history: history.New(s), jobs: map[jobKind]*run{}, figures: figures{coverage: map[jobKind]*Coverage{}}}
	d.files.savedTable = s.suite.table()
	return d
}

func (d *Document) now() *state { return d.history.Now() }

// do makes a state current as one undo step.
func (d *Document) do(label string, next state) {
	d.Commit()
	d.history.Do(label, &next)
	d.turn++
}

// Undo takes back the last change, with the rows that were on screen before it, and names it.
func (d *Document) Undo() (what string, ok bool) { return d.travel(d.history.Undo) }

// Redo makes the last undone change again, and names it.
func (d *Document) Redo() (what string, ok bool) { return d.travel(d.history.Redo) }

func (d *Document) travel(step func() (string, bool)) (string, bool) {
	d.Cancel()
	what, ok := step()
	if ok {
		d.turn++
	}
	return what, ok
}

// Revision changes whenever the model or the suite does, or may have.
func (d *Document) Revision() int { return d.turn + d.suitesShown }

// Notes says what was assumed in opening the files.
func (d *Document) Notes() []string { return d.notes }

// Source is the model's text as it stands, with any errors. Edits take its IDs.
func (d *Document) Source() *pict.Source { return d.now().source }

// Model is the model that the rows refer to: that of the last text without an error.
func (d *Document) Model() *model.Model { return d.now().suite.model }

// Settings are those of the suite.
func (d *Document) Settings() Settings { return d.now().settings }

// Strength is the strength in force, which is no more than the model has inputs.
func (d *Document) Strength() model.Strength {
	if p := d.figures.problem; p != nil && d.figures.compiled.strength == d.Settings().Strength {
		return p.Strength
	}
	if t := d.Settings().Strength; t != model.DefaultStrength {
		return t
	}
	return pairs
}

// Held reports whether the suite is the user's, so that no row comes or goes unasked.
func (d *Document) Held() bool { return d.now().held() }

// Rows lists the suite, with its removed and invalid rows.
func (d *Document) Rows() []Row { return d.now().suite.rows }

// Find gives the place of a row in Rows.
func (d *Document) Find(key RowKey) (row int, ok bool) {
	row = slices.IndexFunc(d.Rows(), func(r Row) bool { return r.Key == key })
	return row, row >= 0
}

// Size counts the rows that are neither removed nor headings.
func (d *Document) Size() int {
	s := d.now().suite
	return s.count(func(r Row) bool { return !r.Removed && !s.isNote(r) })
}

// Values lists each row's values, with nil for a removed row, as the engine's audit takes them.
func (d *Document) Values() []model.Row { return d.now().suite.values(present) }

// Cell is a row's text for a factor as it is saved, also where it names no value.
func (d *Document) Cell(row int, f model.FactorID) string {
	s := d.now().suite
	return s.rows[row].cell(s.factors[f])
}

// Columns names the carried columns that mean nothing to pairlab.
func (d *Document) Columns() []string {
	s := d.now().suite
	var titles []string
	for _, c := range s.carried() {
		titles = append(titles, s.columns[c].Title)
	}
	return titles
}

// Other is a row's text in one of Columns.
func (d *Document) Other(row, column int) string {
	s := d.now().suite
	return s.rows[row].cell(s.carried()[column])
}

// Table is the suite as it is saved.
func (d *Document) Table() *model.Table { return d.files.tableOf(d.now().suite) }

// Flaw says why a row is invalid and counts for nothing; it is empty for a valid row.
func (d *Document) Flaw(row int) string {
	r := d.Rows()[row]
	if r.Removed || (!r.Kept() && d.replacingRows()) {
		return ""
	}
	if f := slices.Index(r.Values, model.Unknown); f >= 0 {
		factor, text := &d.Model().Factors[f], strings.TrimSpace(d.Cell(row, model.FactorID(f)))
		if nearest, slip := model.Nearest(text, factor.ValueNames()); slip {
			return fmt.Sprintf("%q is no value of %s; the nearest is %q", text, factor.Name, nearest)
		}
		return fmt.Sprintf("%q is no value of %s; enter on it picks one", text, factor.Name)
	}
	return d.figures.coverage[goalJob].flaw(r)
}
