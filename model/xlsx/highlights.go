package xlsx

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// highlight is one way in which cells of a column stand out, such as a yellow fill.
// Column 0 stands for the style of whole rows.
type highlight struct {
	column int
	look   string
}

// Highlighted picks, from the sorted rows of a table, those that the user has marked by colour or emphasis.
// A look that a whole column shares is only formatting.
func (s Survey) Highlighted(rows []int) map[int]bool {
	marked := map[int]bool{}
	for _, all := range s.highlights {
		inTable := slices.DeleteFunc(slices.Clone(all), func(row int) bool {
			_, found := slices.BinarySearch(rows, row)
			return !found
		})
		if len(inTable) < len(rows) {
			for _, row := range inTable {
				marked[row] = true
			}
		}
	}
	return marked
}

// styleLooks is how a cell style stands out: by its fill, and by each emphasis of its font.
type styleLooks struct{ fill, font []string }

// looks gives those of each cell style, by its number.
func (a *archive) looks() (styles []styleLooks) {
	for _, part := range a.related(a.main, "styles") {
		root := a.root(part)
		fills, fonts := root.FindElements("fills/fill"), root.FindElements("fonts/font")
		for _, style := range root.FindElements("cellXfs/xf") {
			var looks styleLooks
			if id := number(style, "fillId"); id >= 0 && id < len(fills) {
				looks.fill = fillLooks(fills[id])
			}
			if id := number(style, "fontId"); id >= 0 && id < len(fonts) {
				looks.font = fontLooks(fonts[id])
			}
			styles = append(styles, looks)
		}
	}
	return styles
}

// The spellings of white and of black: by value, in the theme, in the old palette, and as the system's own.
var (
	white = []string{"rgb=FFFFFF", "theme=0", "indexed=9", "indexed=65"}
	black = []string{"rgb=000000", "theme=1", "indexed=8", "indexed=64", ""}
)

func fillLooks(fill *etree.Element) []string {
	pattern := fill.SelectElement("patternFill")
	if pattern == nil {
		return []string{"gradient"}
	}
	kind, paint := pattern.SelectAttrValue("patternType", "none"), colour(pattern.SelectElement("fgColor"))
	if kind == "none" || kind == "solid" && slices.Contains(white, paint) {
		return nil
	}
	return []string{kind + " " + paint}
}

func fontLooks(font *etree.Element) (looks []string) {
	for _, e := range font.ChildElements() {
		switch e.Tag {
		case "b", "i", "u", "strike":
			if !slices.Contains([]string{"0", "false", "none"}, e.SelectAttrValue("val", "")) {
				looks = append(looks, e.Tag)
			}
		case "color":
			if ink := colour(e); !slices.Contains(black, ink) {
				looks = append(looks, ink)
			}
		}
	}
	return looks
}

// colour spells a colour so that it can be compared. It is empty for the automatic one.
func colour(e *etree.Element) string {
	if e == nil {
		return ""
	}
	var parts []string
	for _, name := range []string{"rgb", "theme", "indexed", "tint"} {
		value := e.SelectAttrValue(name, "")
		if name == "rgb" {
			value = strings.ToUpper(value[max(0, len(value)-6):]) // spreadsheets ignore the opacity before it
		}
		if value != "" && (name != "tint" || strings.Trim(value, "0.") != "") {
			parts = append(parts, name+"="+value)
		}
	}
	return strings.Join(parts, " ")
}

// findHighlights lists the rows that have each highlight. It only scans the
// sheet's tags, since parsing every cell of a large sheet takes seconds.
func findHighlights(sheet []byte, styles []styleLooks) map[highlight][]int {
	found := map[highlight][]int{}
	var at Cell
	for tag := range bytes.SplitSeq(sheet, []byte("<")) {
		tag, _, _ = bytes.Cut(tag, []byte(">"))
		name, _, _ := bytes.Cut(bytes.TrimSuffix(tag, []byte("/")), []byte(" "))
		switch string(name[bytes.IndexByte(name, ':')+1:]) {
		case "row":
			row, _ := strconv.Atoi(attribute(tag, ` r="`)) // an absent number means the next row
			at = Cell{Row: cmp.Or(row, at.Row+1)}
		case "c":
			at.Column++
			if named, ok := parseArea(attribute(tag, ` r="`)); ok {
				at = named.corner()
			}
		default:
			continue
		}
		if id, _ := strconv.Atoi(attribute(tag, ` s="`)); id >= 0 && id < len(styles) {
			for _, look := range slices.Concat(styles[id].fill, styles[id].font) {
				key := highlight{at.Column, look}
				found[key] = append(found[key], at.Row)
			}
		}
	}
	return found
}

// attribute gives what stands in a tag between an opening such as ` r="` and the closing quote.
func attribute(tag []byte, opening string) string {
	_, rest, _ := bytes.Cut(tag, []byte(opening))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
