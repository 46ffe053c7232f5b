package factors

import (
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// tripleGrids draws the triples of three factors: one small grid for each value of the factor with the fewest.
type tripleGrids struct {
	coverage *factordoc.Coverage
	set      factorSet
	// The values of these factors give the grids, their lines and their columns.
	ofGrids, ofLines, ofColumns []model.Choice
	// lines is the cursor's line. across is its column, counted through all the grids.
	lines, across widget.Axis
	grids         widget.Axis
}

// The names of the grids, the heads of their columns, and the key to numbered columns take these lines.
const gridsHeader, gridsKey = 2, 2

func (g *tripleGrids) prepare(c *factordoc.Coverage, set factorSet) {
	known := g.coverage != nil && g.coverage.Model == c.Model && g.set == set
	if g.coverage, g.set = c, set; known {
		return
	}
	bySize := set
	slices.SortStableFunc(
		bySize[:],
		func(a, b model.FactorID) int { return len(c.Model.Factors[b].Values) - len(c.Model.Factors[a].Values) },
	)
	g.ofLines, g.ofColumns, g.ofGrids = choicesOf(c.Model, bySize[:1]), choicesOf(c.Model, bySize[1:2]), choicesOf(c.Model, bySize[2:])
	g.lines.SetLen(len(g.ofLines))
	g.across.SetLen(len(g.ofGrids) * len(g.ofColumns))
	g.grids.SetLen(len(g.ofGrids))
}

func (g *tripleGrids) at(index int) model.Tuple {
	line, across := index/g.across.Len(), index%g.across.Len()
	return tupleOfChoices(g.ofLines[line], g.ofColumns[across%len(g.ofColumns)], g.ofGrids[across/len(g.ofColumns)])
}

// Index implements widget.Cursor. It counts the cells line by line.
func (g *tripleGrids) Index() int { return g.lines.Index()*g.across.Len() + g.across.Index() }

// Len implements widget.Cursor.
func (g *tripleGrids) Len() int { return g.lines.Len() * g.across.Len() }

// Select implements widget.Cursor.
func (g *tripleGrids) Select(index int) {
	g.lines.Select(index / g.across.Len())
	g.across.Select(index % g.across.Len())
}

// Move implements widget.Cursor.
func (g *tripleGrids) Move(motion widget.Motion) {
	sideways := map[widget.Motion]int{
		widget.Left:      -1,
		widget.Right:     1,
		widget.PageLeft:  -len(g.ofColumns),
		widget.PageRight: len(g.ofColumns),
	}
	if step, ok := sideways[motion]; ok {
		g.across.Select(g.across.Index() + step)
	} else {
		g.lines.Move(motion)
	}
}

func (g *tripleGrids) goTo(t model.Tuple) {
	var line, column, grid int
	for _, choice := range t {
		switch choice.Factor {
		case g.ofLines[0].Factor:
			line = int(choice.Value)
		case g.ofColumns[0].Factor:
			column = int(choice.Value)
		default:
			grid = int(choice.Value)
		}
	}
	g.lines.Select(line)
	g.across.Select(grid*len(g.ofColumns) + column)
}

func (g *tripleGrids) name(choice model.Choice) widget.Text {
	return valueText(g.coverage.Model, choice.Factor, choice.Value)
}

func (g *tripleGrids) factorName(of []model.Choice) widget.Text {
	return widget.S(theme.Name, g.coverage.Model.Factors[of[0].Factor].Name)
}

func (g *tripleGrids) widest(choices []model.Choice) (width int) {
	for _, choice := range choices {
		width = max(width, g.name(choice).Width())
	}
	return width
}

// gridsLook is how the grids fit a canvas.
type gridsLook struct {
	labelWidth, pitch, tall int
	// numbered heads the columns with numbers, where their names do not fit.
	numbered bool
	// shownColumns is less than all only where even one grid is too wide.
	shownColumns int
	crosshair    bool
}

const gridGap = 2

func (g *tripleGrids) gridWidth(grid int, look gridsLook) int {
	return max(look.shownColumns*look.pitch-1, g.name(g.ofGrids[grid]).Width()) + gridGap
}

func (g *tripleGrids) fit(c widget.Canvas) gridsLook {
	look := gridsLook{pitch: max(g.widest(g.ofColumns), 2) + 1, tall: 1, shownColumns: len(g.ofColumns)}
	look.labelWidth = min(
		max(g.widest(g.ofLines), g.factorName(g.ofGrids).Width()+len(" >"), g.factorName(g.ofLines).Width()),
		c.W/2,
	) + gridGap
	fits := func(look gridsLook) bool {
		width := look.labelWidth - gridGap
		for grid := range g.ofGrids {
			width += g.gridWidth(grid, look)
		}
		return width <= c.W
	}
	if look.numbered = !fits(look); look.numbered {
		look.pitch = len(strconv.Itoa(len(g.ofColumns))) + 1
		look.shownColumns = max(min((c.W-look.labelWidth)/look.pitch, look.shownColumns), 1)
	}
	for wider := look; c.Projector && wider.pitch < widestCell; look = wider {
		if wider.pitch++; !fits(wider) {
			break
		}
	}
	if c.Projector {
		spare := c.H - gridsHeader - mapLegend
		if look.numbered {
			spare -= gridsKey
		}
		look.tall = max(min(spare/len(g.ofLines), look.pitch/2, tallestCell), 1)
	}
	return look
}

func (g *tripleGrids) draw(c widget.Canvas, crosshair bool) {
	look := g.fit(c)
	look.crosshair = crosshair
	var key []widget.Text
	if look.numbered {
		key = widget.Wrap(g.key(), c.W)
		key = key[:min(len(key), gridsKey)]
	}
	firstLine, endLine := g.lines.Window(max(c.H-gridsHeader-len(key), 1), func(int) int { return look.tall })
	labels := c.Sub(0, 0, look.labelWidth-gridGap, c.H)
	labels.Right(0, g.factorName(g.ofGrids).Add(theme.Name, " →"))
	labels.Text(0, 1, g.factorName(g.ofLines))
	for line := firstLine; line < endLine; line++ {
		labels.Text(
			0,
			gridsHeader+(line-firstLine)*look.tall+(cellHeight(look.tall)-1)/2,
			lit(g.name(g.ofLines[line]), crosshair && line == g.lines.Index()),
		)
	}
	g.grids.Select(g.across.Index() / len(g.ofColumns))
	x := look.labelWidth
	first, end := g.grids.Window(c.W-x+gridGap, func(grid int) int { return g.gridWidth(grid, look) })
	for grid := first; grid < end; grid++ {
		g.drawGrid(c.Sub(x, 0, g.gridWidth(grid, look)-gridGap, c.H), grid, firstLine, endLine, look)
		x += g.gridWidth(grid, look)
	}
	if end < len(g.ofGrids) {
		c.Right(1, widget.S(theme.Accent, "›"))
	}
	if first > 0 {
		c.Text(look.labelWidth-1, 1, widget.S(theme.Accent, "‹"))
	}
	y := gridsHeader + (endLine-firstLine)*look.tall
	if endLine < len(g.ofLines) {
		c.Text(look.labelWidth-gridGap, y-1, widget.S(theme.Accent, "↓"))
	}
	for i, line := range key {
		c.Text(0, y+i, line)
	}
	legend := cellLegend(c.Projector, mapCell{quiet: true})
	if g.coverage.Lost() > 0 {
		legend = append(legend, legendEntry(mapCell{state: engine.Missing}.mark(), "lost with a row"))
	}
	drawLegend(c.Line(y+len(key)), legend...)
}

func lit(text widget.Text, on bool) widget.Text {
	if on {
		return text.With(theme.Accent | theme.Bold | theme.Lit)
	}
	return text
}

// key names the numbered columns. No-break spaces keep each number with its whole name.
func (g *tripleGrids) key() widget.Text {
	key := g.factorName(g.ofColumns).Add(theme.Name, ": ")
	for i, choice := range g.ofColumns[:min(len(g.ofColumns), mostGridSteps)] {
		key = key.Add(theme.Name|theme.Bold, strconv.Itoa(i+1)+"\u00a0").
			Add(theme.Plain, strings.ReplaceAll(g.name(choice).String(), " ", "\u00a0")+"  ")
	}
	return key
}

func (g *tripleGrids) drawGrid(c widget.Canvas, grid, firstLine, endLine int, look gridsLook) {
	here, cursorColumn := look.crosshair && grid == g.grids.Index(), g.across.Index()%len(g.ofColumns)
	c.Text(0, 0, lit(g.name(g.ofGrids[grid]).With(theme.Bold|theme.Underline), here))
	firstColumn := max(cursorColumn+1-look.shownColumns, 0)
	for column := firstColumn; column < firstColumn+look.shownColumns; column++ {
		x, head := (column-firstColumn)*look.pitch, g.name(g.ofColumns[column])
		if look.numbered {
			head = widget.S(theme.Name, strconv.Itoa(column+1))
		}
		c.Sub(x, 1, look.pitch-1, 1).Centre(0, lit(head, here && column == cursorColumn))
		for line := firstLine; line < endLine; line++ {
			index := line*g.across.Len() + grid*len(g.ofColumns) + column
			area, triple := c.Sub(x, gridsHeader+(line-firstLine)*look.tall, look.pitch-1, cellHeight(look.tall)), g.at(index)
			cell := cellOf(g.coverage, triple)
			cell.quiet = cell.state == engine.Missing && len(g.coverage.WasIn(triple)) == 0
			area.OnClick(func(int, int) { g.Select(index) })
			if cell.paint(area); c.Focused && index == g.Index() {
				paintCursor(area, cell.paint)
			}
		}
	}
}
