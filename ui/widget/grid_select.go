package widget

// SelectScrolled moves the cursor to one of the columns after the fixed ones.
// Unlike SelectColumn, it may be called before the grid has been drawn.
func (g *Grid) SelectScrolled(index int) { g.columns.Select(index) }

// Scrolled is the cursor's place among the columns after the fixed ones, given how many there are now.
// Unlike Column, it holds before they have been drawn.
func (g *Grid) Scrolled(count int) int {
	g.columns.SetLen(count)
	return g.columns.Index()
}
