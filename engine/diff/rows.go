package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
)

// test is a row of either suite, with its cells in the order of the second model's factors.
type test struct {
	suite.Row
	place int
	name  string
	// cells are spelt as the second model spells them, where it has the value.
	cells []string
}

func (c *comparison) testsOf(s *suite.Suite, toSecond *matching) []test {
	tests := make([]test, 0, len(s.Rows))
	for place, name := range s.Names() {
		row := s.Rows[place]
		if !row.IsTest() {
			continue
		}
		cells := make([]string, len(c.after.Model.Factors))
		for f, g := range toSecond.factors {
			switch v := row.Values[f]; {
			case g == unmatched:
			case v >= 0 && toSecond.values[f][v] != unmatched:
				cells[g] = c.after.Model.Label(model.FactorID(g), model.ValueID(toSecond.values[f][v]))
			default:
				cells[g] = s.Cell(place, model.FactorID(f))
			}
		}
		tests = append(tests, test{row, place, name, cells})
	}
	return tests
}

func (c *comparison) compareRows(was, is *engine.Audit) {
	old, now := c.testsOf(c.before.Suite, c.forward), c.testsOf(c.after.Suite, match(c.after.Model, c.after.Model))
	partners := c.matchRows(old, now)
	for i, partner := range partners {
		if partner == unmatched && !isServed(old[i], now) {
			c.Rows = append(c.Rows, Change{Kind: Removed, Name: old[i].name, Detail: joinCells(old[i].cells)})
		}
	}
	for i, partner := range inverse(partners, len(now)) {
		note := func(list *[]Change, kind Kind, detail string) {
			*list = append(*list, Change{Kind: kind, Name: now[i].name, Detail: detail, Row: now[i].Key, HasRow: true})
		}
		wasInvalid := false
		if partner == unmatched {
			note(&c.Rows, Added, joinCells(now[i].cells))
		} else {
			_, wasInvalid = was.Fault(old[partner].place)
			changes := c.changedCells(old[partner], now[i])
			if changes != "" {
				note(&c.Rows, Changed, changes)
			}
			resultStays := now[i].Outcome() != model.NotRun && now[i].Result == old[partner].Result
			if now[i].AwaitsRetest() && !old[partner].AwaitsRetest() || changes != "" && resultStays {
				note(&c.Retest, Changed, "")
			}
		}
		if fault, invalid := is.Fault(now[i].place); invalid && !wasInvalid {
			if f := slices.Index(now[i].Values, model.Unknown); f >= 0 {
				fault.Text = fmt.Sprintf("%s has no value %q", c.after.Model.Factors[f].Name, now[i].cells[f])
			}
			note(&c.Invalid, Changed, fault.Text)
		}
	}
}

// holds reports whether a test has each value that another has.
func (t test) holds(other test) bool {
	return slices.EqualFunc(other.cells, t.cells, func(theirs, own string) bool { return theirs == "" || theirs == own })
}

// isServed reports whether a test only asked for some row with its values, and another row has them.
func isServed(t test, now []test) bool {
	return t.ID != t.name && !t.Kept() && slices.Contains(t.Values, model.Any) &&
		slices.ContainsFunc(now, func(other test) bool { return other.holds(t) })
}

// mostRowsCompared bounds the pairs of rows in the look for those whose blanks were filled.
const mostRowsCompared = 4_000_000

// matchRows pairs tests by their IDs and by their values. IDs count for more once somebody may know them.
func (c *comparison) matchRows(old, now []test) []int {
	inputs := engine.Inputs(c.after.Model)
	values := func(t test) string {
		var key strings.Builder
		for _, f := range inputs {
			key.WriteString("\x00" + t.cells[f])
		}
		return key.String()
	}
	id := func(t test) string { return either(t.ID == t.name, t.ID, "") }
	keys := []func(test) string{func(t test) string { return id(t) + values(t) }, id, values}
	if c.before.Suite.Anonymous() {
		keys[1], keys[2] = values, id
	}
	partners := noPartners(len(old))
	for _, key := range keys {
		keysIn := func(tests []test) func(int) []string {
			return func(i int) []string {
				if key := key(tests[i]); key != "" {
					return []string{key}
				}
				return nil
			}
		}
		pairUp(partners, len(now), keysIn(old), keysIn(now))
	}
	back, compared := inverse(partners, len(now)), 0
	for i, t := range old {
		for j := 0; partners[i] == unmatched && j < len(now) && compared < mostRowsCompared; j++ {
			if compared++; back[j] == unmatched && now[j].holds(t) {
				partners[i], back[j] = j, i
			}
		}
	}
	return partners
}

func (c *comparison) changedCells(old, now test) string {
	var changes []string
	note := func(name, was, is string) {
		if was != is {
			changes = append(changes, fmt.Sprintf("%s: %s → %s", name, cmp.Or(was, "blank"), cmp.Or(is, "blank")))
		}
	}
	for f, cell := range now.cells {
		note(c.after.Model.Factors[f].Name, old.cells[f], cell)
	}
	if old.Expected != "" {
		note("expected result", old.Expected, now.Expected)
	}
	return strings.Join(changes, "; ")
}

func joinCells(cells []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), ", ")
}
