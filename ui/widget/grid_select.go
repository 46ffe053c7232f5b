package widget

// SelectScrolled moves the cursor to one of the columns after the fixed ones.
// Unlike SelectColumn, it may be called before the grid has been drawn.
func (g *Grid) SelectScrolled(index int) { g.columns.Select(index) }
