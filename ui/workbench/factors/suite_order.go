package factors

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// rowOrder is which rows of the suite show, and in what order. It changes nothing that is saved.
type rowOrder struct {
	sort rowSort
	// shown lists places in the document. It is nil while all rows show in their own order.
	shown []int
	// narrowed says that the filter applies to the rows.
	narrowed bool

	// The order was made for these.
	rows []factordoc.Row
	made orderBasis
}

type orderBasis struct {
	model  *model.Model
	filter filter
	sort   rowSort
}

// rowSort is the column that the rows are sorted by. It has no title while they are not.
type rowSort struct {
	column     suiteColumn
	title      string
	descending bool
}

func (s rowSort) on() bool { return s.title != "" }

func (s rowSort) String() string {
	if s.descending {
		return "by " + s.title + " ↓"
	}
	return "by " + s.title + " ↑"
}

// compare orders values as the model lists them, and texts by the alphabet.
func (s rowSort) compare(doc *factordoc.Document, a, b int) int {
	if s.descending {
		a, b = b, a
	}
	rows := doc.Rows()
	switch goal := doc.Coverage(doc.Strength()); {
	case s.column.Field == factorField:
		return cmp.Compare(rows[a].Values[s.column.Index], rows[b].Values[s.column.Index])
	case s.column.Field == onlyHereField && counted(goal):
		return cmp.Compare(goal.OnlyHere(rows[a].Key), goal.OnlyHere(rows[b].Key))
	}
	return cmp.Compare(model.Fold(s.column.text(doc, a)), model.Fold(s.column.text(doc, b)))
}

func (o *rowOrder) len() int {
	if o.shown == nil {
		return len(o.rows)
	}
	return len(o.shown)
}

// at is the place in the document of a row on screen.
func (o *rowOrder) at(shown int) int {
	if o.shown == nil {
		return shown
	}
	return o.shown[shown]
}

// include gives a row's place on screen, and adds it at the end if it has none.
func (o *rowOrder) include(row int) int {
	if o.shown == nil || row >= len(o.rows) {
		return row
	}
	if !slices.Contains(o.shown, row) {
		o.shown = append(o.shown, row)
	}
	return slices.Index(o.shown, row)
}

// stillFits reports whether the rows may stay where they are. A row that the user edits does, as in a spreadsheet.
func (o *rowOrder) stillFits(doc *factordoc.Document) bool {
	rows, byHand := doc.Rows(), doc.ByHand()
	if len(rows) > 0 && len(rows) == len(o.rows) && &rows[0] == &o.rows[0] {
		return true
	}
	return slices.EqualFunc(rows, o.rows, func(a, b factordoc.Row) bool {
		return a.Key == b.Key && (byHand || slices.Equal(a.Values, b.Values))
	})
}

func (o *rowOrder) rebuild(doc *factordoc.Document, f filter) {
	want, ok := f.choice(doc.Model())
	if o.shown, o.narrowed = nil, ok && want.Value != model.Any; !o.narrowed && !o.sort.on() {
		return
	}
	o.shown = []int{}
	for i, row := range doc.Rows() {
		if !o.narrowed || row.Values[want.Factor] == want.Value {
			o.shown = append(o.shown, i)
		}
	}
	if o.sort.on() {
		slices.SortStableFunc(o.shown, func(a, b int) int { return o.sort.compare(doc, a, b) })
	}
}

// arrange brings the order up to date, and keeps the cursor on its row where that still shows.
func (p *suiteView) arrange() {
	o := &p.order
	if o.sort.on() && o.sort.column.title(p.doc) != o.sort.title {
		o.sort = rowSort{}
	}
	basis := orderBasis{p.doc.Model(), p.filter, o.sort}
	if basis == o.made && o.stillFits(p.doc) {
		o.rows = p.doc.Rows()
		return
	}
	var under factordoc.RowKey
	if o.len() > 0 {
		under = o.rows[o.at(p.grid.Index())].Key
	}
	rearranged := basis.filter != o.made.filter || basis.sort != o.made.sort
	o.rows, o.made = p.doc.Rows(), basis
	o.rebuild(p.doc, p.filter)
	p.grid.SetLen(o.len())
	maps.DeleteFunc(p.chosen, func(key factordoc.RowKey, _ bool) bool { return p.placeOf(key) < 0 })
	if place := p.placeOf(under); place >= 0 && (rearranged || o.shown != nil) {
		p.grid.Select(place)
	}
}

// placeOf is where a row shows, or -1.
func (p *suiteView) placeOf(key factordoc.RowKey) int {
	for shown := range p.order.len() {
		if p.order.rows[p.order.at(shown)].Key == key {
			return shown
		}
	}
	return -1
}

// viewingKeys choose what shows and what is selected. None of them changes the suite.
func (p *suiteView) viewingKeys() []workbench.Key {
	needSelection := func() string {
		if len(p.chosen) == 0 {
			return "no row is selected"
		}
		return ""
	}
	extend := func(motion widget.Motion) func() {
		return func() {
			p.choose(p.grid.Index())
			p.grid.Move(motion)
			p.choose(p.grid.Index())
		}
	}
	return []workbench.Key{
		{Keys: []string{"v"}, Name: "view row", Disabled: p.needRow, Run: p.showRow,
			Help: "Show all the row's values and texts in full."},
		{Keys: []string{"#"}, Name: "sort", Footer: true, Disabled: p.needRow, Run: p.sortHere,
			Help: "Sort by this column. Press again to reverse, and again to stop. The file does not change."},
		{Keys: []string{"*"}, Name: "select row", Disabled: p.needRow, Run: p.toggleChosen,
			Help: "Select or unselect the row. Removing, pinning, marking and editing then act on all selected rows."},
		{Keys: []string{"J", "shift+down"}, Name: "select down", Disabled: p.needRow, Run: extend(widget.Down),
			Help: "Select this row and the next."},
		{Keys: []string{"K", "shift+up"}, Name: "select up", Disabled: p.needRow, Run: extend(widget.Up),
			Help: "Select this row and the one above."},
		{Keys: []string{"ctrl+a"}, Name: "select all rows", Disabled: p.needRow, Run: p.chooseAll,
			Help: "Select every row that the filter shows."},
		{Keys: []string{"esc"}, Name: "unselect", Disabled: needSelection, Run: func() { p.chosen = nil },
			Help: "Unselect all rows."},
	}
}

func (p *suiteView) sortHere() {
	switch column, sort := p.Selected(), &p.order.sort; {
	case !sort.on() || sort.column != column:
		*sort = rowSort{column: column, title: column.title(p.doc)}
	case !sort.descending:
		sort.descending = true
	default:
		*sort = rowSort{}
	}
	p.arrange()
	p.grid.Select(0)
}

func (p *suiteView) choose(shown int) {
	if p.chosen == nil {
		p.chosen = map[factordoc.RowKey]bool{}
	}
	p.chosen[p.order.rows[p.order.at(shown)].Key] = true
}

func (p *suiteView) chooseAll() {
	for shown := range p.order.len() {
		p.choose(shown)
	}
}

func (p *suiteView) toggleChosen() {
	if row, _ := p.Row(); p.chosen[p.doc.Rows()[row].Key] {
		delete(p.chosen, p.doc.Rows()[row].Key)
	} else {
		p.choose(p.grid.Index())
	}
}

// targets lists the rows that an edit acts on: the selected ones, or else the one under the cursor.
func (p *suiteView) targets() []factordoc.Row {
	index, ok := p.Row()
	switch {
	case len(p.chosen) > 0:
		return slices.DeleteFunc(slices.Clone(p.doc.Rows()), func(row factordoc.Row) bool { return !p.chosen[row.Key] })
	case ok:
		return p.doc.Rows()[index : index+1]
	}
	return nil
}

// showRow is for a row that is too long or too wide for its card.
func (p *suiteView) showRow() {
	index, _ := p.Row()
	var columns []suiteColumn
	widest := 0
	for position := 1; position < len(p.columns.laidOut); position++ {
		if column := columnAt(p.doc.Model(), position); column.Field == factorField || column.text(p.doc, index) != "" {
			columns, widest = append(columns, column), max(widest, min(widget.Width(column.title(p.doc)), widestColumn))
		}
	}
	var text widget.Text
	for _, column := range columns {
		title, value := column.title(p.doc), widget.Plain(column.text(p.doc, index))
		if column.Field == factorField {
			value = p.cellValue(index, model.FactorID(column.Index), math.MaxInt)
		}
		text = text.Add(theme.Name, title+strings.Repeat(" ", 2+max(widest-widget.Width(title), 0))).Append(value).
			Add(theme.Plain, "\n")
	}
	p.shell.Show(p.doc.Rows()[index].ID, text)
}
