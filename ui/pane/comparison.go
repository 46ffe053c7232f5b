package pane

import (
	"fmt"
	"math/big"

	"github.com/dustin/go-humanize"

	"pairlab/engine/compare"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Comparison lists the ways to test the model, below the suite as it is.
type Comparison struct {
	widget.List
	Designs []compare.Design
	// Suite is the open suite, measured like the designs.
	Suite compare.Design
}

// Design is the line under the cursor.
func (p *Comparison) Design() (compare.Design, bool) {
	p.SetLen(len(p.Designs))
	if p.Len() == 0 {
		return compare.Design{}, false
	}
	return p.Designs[p.Index()], true
}

// Text names a line.
func (p *Comparison) Text(index int) string { return DesignName(p.Designs[index]) }

// DesignName is what the comparison calls a design.
func DesignName(d compare.Design) string {
	switch {
	case d.Nearest:
		return "near orthogonal"
	case d.Orthogonal:
		return "orthogonal array"
	case d.Strength == model.Exhaustive:
		return "all combinations"
	}
	return fmt.Sprintf("strength %d", d.Strength)
}

// Lines is the height of the titles, the open suite and the designs.
func (p *Comparison) Lines() int { return len(p.Designs) + 2 }

const designColumns = "%-16s%8s%7s%8s%8s"

// Draw draws the pane.
func (p *Comparison) Draw(c widget.Canvas) {
	if len(p.Designs) == 0 {
		c.Hint("Each strength, the orthogonal array and all combinations are compared here, once there is a sound model.")
		return
	}
	titles := fmt.Sprintf(designColumns, "", "Rows", "Pairs", "Triples", "Balance")
	c.Text(2, 0, widget.S(theme.Bold, titles))
	longest := 1
	for _, d := range append([]compare.Design{p.Suite}, p.Designs...) {
		longest = max(longest, len(d.Rows))
	}
	room := c.W - widget.ListMargin - len(titles) - 2
	c.Text(2, 1, designLine("this suite", p.Suite, longest, room).With(theme.Accent))
	p.List.Draw(c.Below(2), len(p.Designs), func(i int) widget.Item {
		return widget.Item{Text: designLine(p.Text(i), p.Designs[i], longest, room)}
	})
}

// designLine gives the figures and, if there is room, a bar as long as the suite.
func designLine(name string, d compare.Design, longest, room int) widget.Text {
	if d.Floor != nil {
		return widget.Plain(fmt.Sprintf("%-16s%8s", name, "≥"+Magnitude(d.Floor.Rows))).Add(theme.Muted, "  "+d.Note)
	}
	if d.Size == nil {
		note := theme.GlyphBusy
		if d.Final {
			note = d.Note
		}
		return widget.Plain(widget.Pad(name, 17)).Add(theme.Muted, note)
	}
	size, balance := Magnitude(d.Size), "-"
	if !d.Final {
		size = theme.GlyphBusy + size
	}
	if d.Balance != nil {
		const thousand = 1000
		balance = model.Percent(int(d.Balance.Score*thousand), thousand)
	}
	text := widget.Plain(fmt.Sprintf(designColumns, name, size, shareText(d.Pairs), shareText(d.Triples), balance))
	if room < 4 {
		return text
	}
	bar := widget.Bar(1, 1, room-2).Add(theme.Good, "››")
	if d.Rows != nil {
		bar = widget.Bar(1, 1, max((room-2)*len(d.Rows)/longest, 1))
	}
	return text.Add(theme.Plain, "  ").Append(bar)
}

func shareText(s compare.Share) string {
	switch {
	case s.Of == 0:
		return "-"
	case s.Sampled:
		return "~" + model.Percent(s.Covered, s.Of)
	}
	return model.Percent(s.Covered, s.Of)
}

// Magnitude spells a count in full up to a million, and then as 1.2e15.
func Magnitude(n *big.Int) string {
	const million = 1_000_000
	if n.Cmp(big.NewInt(million)) < 0 {
		return humanize.Comma(n.Int64())
	}
	digits := n.String()
	return fmt.Sprintf("%s.%se%d", digits[:1], digits[1:2], len(digits)-1)
}
