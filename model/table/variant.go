package table

import (
	"bytes"
	"maps"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"pairlab/model"
)

// Variants returns a Rewrite for a program's inputs, not for a spreadsheet: a new
// cell gets no guard against formulas, and in JSON it is a number among numbers.
// Goroutines may share it.
func (s *Sheet) Variants() func(*model.Table) ([]byte, error) {
	switch style := s.style.(type) {
	case delimited:
		return s.delimitedVariants(style)
	case jsonRows:
		unquoted := map[string]bool{}
		for c, spelt := range style.spellings {
			unquoted[c.column] = unquoted[c.column] || spelt == c.text
		}
		return func(t *model.Table) ([]byte, error) {
			typed := style
			typed.frame = style.verbatim(t, func(c cell) bool {
				return unquoted[c.column] && gjson.Valid(c.text) && gjson.Parse(c.text).Type == gjson.Number
			})
			return typed.write(t)
		}
	}
	return s.Rewrite
}

// delimitedVariants spells each of the sheet's own rows once, since thousands of variants share them.
func (s *Sheet) delimitedVariants(style delimited) func(*model.Table) ([]byte, error) {
	own := sync.OnceValue(s.cells)
	bare := style
	bare.frame = frame{crlf: style.crlf, spellings: style.spellings}
	// Writing to memory with no encoding cannot fail.
	header, _ := bare.write(&model.Table{Header: s.Header})
	spell := func(rows [][]string) []byte {
		t, unguarded := &model.Table{Header: s.Header, Rows: rows}, bare
		unguarded.frame = bare.verbatim(t, func(c cell) bool { return guard(c.text) != c.text && !own()[c] })
		lines, _ := unguarded.write(t)
		return bytes.TrimPrefix(lines, header)
	}
	known := sync.OnceValue(func() map[*string][]byte {
		lines := make(map[*string][]byte, len(s.Rows))
		for i, row := range s.Rows {
			lines[&row[0]] = spell(s.Rows[i : i+1])
		}
		return lines
	})
	return func(t *model.Table) ([]byte, error) {
		var text strings.Builder
		text.Write(header)
		lines, from := known(), 0
		for i, row := range t.Rows {
			if line, shared := lines[&row[0]]; shared {
				if from < i {
					text.Write(spell(t.Rows[from:i]))
				}
				text.Write(line)
				from = i + 1
			}
		}
		text.Write(spell(t.Rows[from:]))
		return style.around(text.String())
	}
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
	shared := true
	for _, row := range t.Rows {
		for i, text := range row {
			if c := (cell{t.Header[i], text}); chosen(c) && f.spellings[c] == "" {
				if shared {
					f.spellings, shared = maps.Clone(f.spellings), false
				}
				f.spellings[c] = text
			}
		}
	}
	return f
}
