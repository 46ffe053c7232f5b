package table

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// ReadOnly makes a sheet of the tests inside another kind of file, which is named as "an ACTS model".
func ReadOnly(t *model.Table, inside string) *Sheet {
	return &Sheet{Table: *t, style: readOnly(inside)}
}

type readOnly string

func (r readOnly) write(*model.Table) ([]byte, error) { return nil, r.refusal() }

func (r readOnly) refusal() error {
	return fault(0, fmt.Sprintf("the tests are part of %s, which pairlab does not rewrite", string(r)),
		"write them to another file")
}

// Names reports whether the header has any of the titles that the options expect.
func (s *Sheet) Names(o Options) bool { return newWanted(o).matches(s.Header) > 0 }

// Around gives the text of the file that is no part of the table, such as a title, totals or prose. It is empty for a workbook.
func (s *Sheet) Around() string {
	switch style := s.style.(type) {
	case delimited:
		return style.before + style.after
	case markdown:
		return style.before + style.after
	case jsonRows:
		return style.before + style.after
	case gherkin:
		return strings.TrimPrefix(style.before, examplesLine) + style.comments + style.after
	}
	return ""
}

// NoSuite says why a table that was read with no model is plainly something else; "" if it may be a suite.
func (s *Sheet) NoSuite() string {
	if rows, isJSON := s.style.(jsonRows); isJSON {
		for c, spelt := range rows.spellings {
			if spelt == c.text && strings.IndexAny(spelt, "[{") == 0 {
				return "this is JSON with nested lists or objects, not a table of tests"
			}
		}
		// A wrapper may have a few words of its own.
		const wrapper = 100
		if len(s.Around()) > max(rows.size, wrapper) {
			return "this is a JSON document, not a table of tests"
		}
	}
	isSentence := func(cells []string) bool { return len(strings.Fields(cells[0])) > 4 }
	if len(s.Header) == 1 && isSentence(s.Header) && slices.ContainsFunc(s.Rows, isSentence) {
		return "this is plain text, not a table of tests"
	}
	return ""
}
