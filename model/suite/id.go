package suite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
)

// splitID parts "TC-009" into "TC-" and "009".
func splitID(id string) (stem, digits string, ok bool) {
	const mostDigits = 15 // leaves an int room to count on
	id = strings.TrimSpace(id)
	stem = strings.TrimRightFunc(id, func(r rune) bool { return r >= '0' && r <= '9' })
	digits = id[len(stem):]
	return stem, digits, digits != "" && len(digits) <= mostDigits
}

func numberOf(id string) (stem string, number int) {
	stem, digits, _ := splitID(id)
	number, _ = strconv.Atoi(digits)
	return model.Fold(stem), number
}

// highest keeps the highest of the numbered IDs of each stem. The stem of the last one comes last.
func highest(ids []string) []string {
	var found []string
	places, last := map[string]int{}, 0
	for _, id := range ids {
		if _, _, numbered := splitID(id); !numbered {
			continue
		}
		stem, number := numberOf(id)
		at, seen := places[stem]
		if !seen {
			at, places[stem], found = len(found), len(found), append(found, id)
		}
		if _, best := numberOf(found[at]); number > best {
			found[at] = id
		}
		last = at
	}
	if len(found) == 0 {
		return nil
	}
	style := found[last]
	return append(slices.Delete(found, last, last+1), style)
}

// IDs lists the IDs of the tests, removed ones too.
func (s *Suite) IDs() []string {
	ids := make([]string, 0, len(s.Rows))
	for _, r := range s.Rows {
		if !r.Heading {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// nextID returns a source of IDs that go on in the style of the last numbered
// one: PW5 after PW4, TC-010 after TC-009, T1 after none.
func (s *Suite) nextID() func() string {
	last := "T0"
	if used := highest(slices.Concat(s.lastIDs, s.IDs())); used != nil {
		last = used[len(used)-1]
	}
	stem, digits, _ := splitID(last)
	_, number := numberOf(last)
	return func() string {
		number++
		return fmt.Sprintf("%s%0*d", stem, len(digits), number)
	}
}

// nameRows gives each test that has no ID one for the screen.
func (s *Suite) nameRows() {
	var next func() string
	for i := range s.Rows {
		if r := &s.Rows[i]; r.ID == "" && !r.Heading {
			if next == nil {
				next = s.nextID()
			}
			r.ID = next()
		}
	}
}

func (s *Suite) renamed(r Row, id string) Row {
	if column := s.column(idRole); !s.columns[column].Added {
		return s.withText(r, column, id)
	}
	r.ID = id
	return r
}

// Reserving returns a suite in which no new row gets one of these IDs, or a lower one.
func (s *Suite) Reserving(ids ...string) *Suite {
	last := highest(slices.Concat(ids, s.lastIDs))
	if len(last) == len(s.lastIDs) &&
		!slices.ContainsFunc(last, func(id string) bool { return !slices.Contains(s.lastIDs, id) }) {
		return s
	}
	next := *s
	next.lastIDs = last
	return &next
}

// Reserved lists the highest ID of each style that no new row may get.
func (s *Suite) Reserved() []string { return s.lastIDs }

// Anonymous reports whether nobody can know the suite's IDs: none is reserved, and no row is kept.
func (s *Suite) Anonymous() bool {
	return len(s.lastIDs) == 0 && !slices.ContainsFunc(s.Rows, Row.Kept)
}

func (s *Suite) reservingKnownIDs() *Suite {
	if s.Anonymous() {
		return s
	}
	return s.Reserving(s.IDs()...)
}

// Renumbered closes the gaps that edits leave among the IDs of an anonymous suite, and leaves any other alone.
func (s *Suite) Renumbered() *Suite {
	if !s.Anonymous() {
		return s
	}
	rows, next := slices.Clone(s.Rows), s.WithRows(nil).nextID()
	for i, r := range rows {
		if id := next(); id != r.ID {
			rows[i] = s.renamed(r, id)
		}
	}
	return s.WithRows(rows)
}
