package xlsx

import (
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// comments lists a sheet's notes and threaded comments.
func (a *archive) comments(sheet sheetPart) (comments []*etree.Element) {
	for _, part := range a.related(sheet.path, "comments", "threadedComment") {
		comments = append(comments, descendants(a.root(part), "comment", "threadedComment")...)
	}
	return comments
}

// pictureRows lists the rows in which a picture starts, such as the screenshot of a failure.
func (a *archive) pictureRows(sheet sheetPart) (rows []int) {
	for _, part := range a.related(sheet.path, "drawing") {
		for _, from := range descendants(a.root(part), "from") {
			if len(descendants(from.Parent(), "pic")) > 0 {
				rows = append(rows, childNumber(from, "row")+1)
			}
		}
	}
	return rows
}

// moveComments moves each comment with its cell. One in a row that is removed goes with the row.
func (e *edit) moveComments() {
	for _, comment := range e.comments(e.part) {
		old, _ := parseArea(comment.SelectAttrValue("ref", ""))
		to, kept := e.at(old.corner())
		if comment.CreateAttr("ref", to.String()); to.Row == 0 {
			remove(comment)
		} else if !kept {
			e.refuse("the comment on %s would be lost with the column %s", old, e.title(old.columns.from))
		}
	}
}

// distance says how far something that floats over a cell moves. Where the cell is removed, it stays.
func (e *edit) distance(from Cell) (down, across int) {
	to, _ := e.at(from)
	if to.Row > 0 {
		down = to.Row - from.Row
	}
	if to.Column > 0 {
		across = to.Column - from.Column
	}
	return down, across
}

// moveDrawings moves pictures, charts, controls and the boxes of comments. These count rows and columns from 0.
func (e *edit) moveDrawings() {
	holders := []*etree.Element{e.sheet}
	for _, part := range e.related(e.part.path, "drawing") {
		holders = append(holders, e.root(part))
	}
	for _, holder := range holders {
		for _, from := range descendants(holder, "from") {
			if from.Parent().SelectAttrValue("editAs", "") == "absolute" {
				continue
			}
			down, across := e.distance(Cell{childNumber(from, "row") + 1, childNumber(from, "col") + 1})
			for _, corner := range descendants(from.Parent(), "from", "to") {
				addToChild(corner, "row", down)
				addToChild(corner, "col", across)
			}
		}
	}
	for _, part := range e.related(e.part.path, "ctrlProp") {
		for _, name := range []string{"fmlaLink", "fmlaRange"} {
			if link := e.root(part).SelectAttr(name); link != nil {
				link.Value = e.follow(link.Value, user{sheet: e.part.name})
			}
		}
	}
	for _, part := range e.related(e.part.path, "vmlDrawing") {
		for _, shape := range descendants(e.root(part), "ClientData") {
			e.moveShape(shape)
		}
	}
}

// moveShape moves the box of a comment, or a control such as a check box.
func (e *edit) moveShape(shape *etree.Element) {
	// An anchor is a column, a row, a column and a row, each followed by an offset.
	var edges []int
	anchor := shape.SelectElement("Anchor")
	if anchor != nil {
		for field := range strings.SplitSeq(anchor.Text(), ",") {
			n, _ := strconv.Atoi(strings.TrimSpace(field))
			edges = append(edges, n)
		}
	}
	const anchorLength = 8
	at := Cell{childNumber(shape, "Row") + 1, childNumber(shape, "Column") + 1}
	if shape.SelectElement("Row") == nil && len(edges) == anchorLength {
		at = Cell{edges[2] + 1, edges[0] + 1}
	}
	if _, kept := e.at(at); !kept && shape.SelectAttrValue("ObjectType", "") == "Note" {
		remove(shape.Parent())
		return
	}
	down, across := e.distance(at)
	addToChild(shape, "Row", down)
	addToChild(shape, "Column", across)
	if len(edges) == anchorLength {
		fields := make([]string, len(edges))
		for i, n := range edges {
			fields[i] = strconv.Itoa(max(0, n+[4]int{across, 0, down, 0}[i%4]))
		}
		anchor.SetText(strings.Join(fields, ", "))
	}
	for _, link := range descendants(shape, "FmlaLink", "FmlaRange") {
		link.SetText(e.follow(link.Text(), user{sheet: e.part.name}))
	}
}

func childNumber(e *etree.Element, tag string) (n int) {
	if found := e.SelectElement(tag); found != nil {
		n, _ = strconv.Atoi(strings.TrimSpace(found.Text()))
	}
	return n
}

func addToChild(e *etree.Element, tag string, n int) {
	if found := e.SelectElement(tag); found != nil && n != 0 {
		found.SetText(strconv.Itoa(max(0, childNumber(e, tag)+n)))
	}
}
