package table

import (
	"maps"
	"sync"

	"github.com/tidwall/gjson"

	"pairlab/model"
)

// Variant is Rewrite for a program's input, not for a spreadsheet: a new cell
// gets no guard against formulas, and in JSON it is a number among numbers.
func (s *Sheet) Variant(t *model.Table) ([]byte, error) {
	switch style := s.style.(type) {
	case delimited:
		own := sync.OnceValue(s.cells)
		style.frame = style.verbatim(t, func(c cell) bool { return guard(c.text) != c.text && !own()[c] })
		return style.write(t)
	case jsonRows:
		unquoted := map[string]bool{}
		for c, spelt := range style.spellings {
			unquoted[c.column] = unquoted[c.column] || spelt == c.text
		}
		style.frame = style.verbatim(t, func(c cell) bool {
			return unquoted[c.column] && gjson.Valid(c.text) && gjson.Parse(c.text).Type == gjson.Number
		})
		return style.write(t)
	}
	return s.Rewrite(t)
}

func (s *Sheet) cells() map[cell]bool {
	all := map[cell]bool{}
	for _, row := range s.Rows {
		for i, text := range row {
			all[cell{s.Header[i], text}] = true
		}
	}
	return all
}

// verbatim returns a frame that spells the chosen cells as they are.
func (f frame) verbatim(t *model.Table, chosen func(cell) bool) frame {
	f.spellings = maps.Clone(f.spellings)
	for _, row := range t.Rows {
		for i, text := range row {
			if c := (cell{t.Header[i], text}); chosen(c) && f.spellings[c] == "" {
				f.spellings[c] = text
			}
		}
	}
	return f
}
