package factors

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
)

type (
	// Row is a row of the suite.
	Row = suite.Row
	// RowKey identifies a row through edits and searches.
	RowKey = suite.Key
)

// Document is an open model and suite. It belongs to one goroutine; only its
// jobs and snapshots may run on others. What it returns must not be changed.
type Document struct {
	*document.Core[*state]
	// resultsTurn is the last turn that recorded the results of a run.
	resultsTurn int

	files   files
	notes   []string
	figures figures
}

func newDocument(text disk.Text, s *state) *Document {
	d := &Document{}
	d.Core = document.New(document.Kind[*state]{
		Noun: "model", CheckPath: checkModelPath, Optional: d.inferred,
		// Rows follow by the names of factors and values, and a factor that has only changed its name keeps its column.
		WithText: func(from *state, text string) *state {
			return Edit{follow: (*suite.Suite).FollowNames}.after(*from, from.source.WithText(text))
		},
	}, text, s)
	d.Attach(suitePart{d})
	d.files.setSaved(s.suite)
	d.files.source = s.source
	return d
}

// Notes says what was assumed in opening the files.
func (d *Document) Notes() []string { return d.notes }

// Source is the model's text as it stands, with any errors. Edits take its IDs.
func (d *Document) Source() *pict.Source { return d.Now().source }

// Suite is the suite as it stands, with its removed and invalid rows.
func (d *Document) Suite() *suite.Suite { return d.Now().suite }

// Model is the model that the rows refer to: that of the last text without an error.
func (d *Document) Model() *model.Model { return d.Suite().Model }

// Settings are those of the suite.
func (d *Document) Settings() Settings { return d.Now().settings }

// Strength is the strength in force, which is no more than the model has inputs.
func (d *Document) Strength() model.Strength {
	asked := d.Settings().Strength
	if key, last, _ := d.figures.compiled.Last(); last.problem != nil && key.strength == asked {
		return last.problem.Strength
	}
	if asked != model.DefaultStrength {
		return asked
	}
	return pairs
}

// ByHand reports whether the suite is edited by hand, so that no row comes or goes unasked.
func (d *Document) ByHand() bool { return d.Now().byHand() }

// Rows lists the suite's rows.
func (d *Document) Rows() []Row { return d.Suite().Rows }

// Find gives the place of a row in Rows.
func (d *Document) Find(key RowKey) (row int, ok bool) { return d.Suite().Find(key) }

// Size counts the rows that are neither removed nor headings.
func (d *Document) Size() int { return d.Suite().Size() }

// Values lists each row's values as the engine's audit takes them.
func (d *Document) Values() []model.Row { return d.Suite().Values() }

// Cell is a row's text for a factor as it is saved, also where it names no value.
func (d *Document) Cell(row int, f model.FactorID) string { return d.Suite().Cell(row, f) }

// Columns names the user's own columns.
func (d *Document) Columns() []string { return d.Suite().Others() }

// Other is a row's text in one of Columns.
func (d *Document) Other(row, column int) string { return d.Suite().Other(row, column) }

// Table is the suite as it is saved.
func (d *Document) Table() *model.Table { return d.Suite().Table() }

// Flaw says why a row is invalid and counts for nothing; it is empty for a valid row.
func (d *Document) Flaw(row int) string {
	r := d.Rows()[row]
	if r.Removed || (!r.Kept() && d.replacingRows()) {
		return ""
	}
	if f := slices.Index(r.Values, model.Unknown); f >= 0 {
		factor, text := &d.Model().Factors[f], strings.TrimSpace(d.Cell(row, model.FactorID(f)))
		if nearest, near := model.Nearest(text, factor.ValueNames()); near {
			return fmt.Sprintf("%q is not a value of %s; the nearest is %q", text, factor.Name, nearest)
		}
		return fmt.Sprintf("%q is not a value of %s; press enter on it to pick one", text, factor.Name)
	}
	_, goal, _ := d.figures.goal.Last()
	return goal.flaw(r)
}
