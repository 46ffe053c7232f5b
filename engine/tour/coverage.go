package tour

import (
	"fmt"
	"iter"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/model"
	"pairlab/model/machine"
)

// Item is one thing to cover: a state, a transition or a sequence. The stranded
// transitions follow the level's own items.
type Item int32

// Coverage is what some tests cover at one level. Only what is reachable counts.
type Coverage struct {
	Level          Level
	Covered, Total int
	// Stranded are the transitions that lie in no sequence. They are needed
	// too, so that more switches never test less, but are not in Total.
	Stranded []machine.TransitionID
	// Impossible are the items that the diagram has, but that its variables never allow. They are not in Total.
	Impossible []Item

	sequences *sequences
	// reach is nil for a machine with no variables.
	reach *reach
	// counted marks those of the level's own items that are chosen and possible.
	counted []bool
	// holders counts the tests that cover each item.
	holders      []int32
	strandedItem map[machine.TransitionID]Item
	missing      int
}

// Audit counts what tests cover.
func Audit(m *machine.Machine, tests []Test, level Level) (*Coverage, error) {
	if err := CheckSize(m, level); err != nil {
		return nil, err
	}
	c := &Coverage{Level: level, sequences: newSequences(m, level), strandedItem: map[machine.TransitionID]Item{}}
	if m.HasMemory() {
		var err error
		if c.reach, err = newReach(c.sequences); err != nil {
			return nil, err
		}
	}
	c.listItems()
	lastHolder := make([]int, len(c.holders))
	for i, t := range tests {
		c.Visit(t, func(_ int, item Item) {
			if lastHolder[item] != i+1 {
				lastHolder[item] = i + 1
				c.holders[item]++
			}
		})
	}
	// A start that nothing leaves has no step to show for it, and is seen by switching the machine on.
	for _, s := range m.Starts {
		if level == AllStates && (!c.canLeave(s) || c.Total == 1) {
			c.holders[s] = max(c.holders[s], 1)
		}
	}
	for item, holders := range c.holders {
		if c.isMissing(Item(item)) {
			c.missing++
		} else if holders > 0 && c.Counts(Item(item)) {
			c.Covered++
		}
	}
	return c, nil
}

// listItems settles what counts, what is impossible and what is stranded.
func (c *Coverage) listItems() {
	q := c.sequences
	possible := slices.Repeat([]bool{true}, len(q.top().head))
	if c.reach != nil {
		possible = c.reach.sequences
	}
	for t, is := range q.stranded(possible) {
		if id := machine.TransitionID(t); is && q.m.Chosen(id) && (c.reach == nil || c.reach.transitions[id]) {
			c.strandedItem[id] = Item(len(possible) + len(c.Stranded))
			c.Stranded = append(c.Stranded, id)
		}
	}
	c.counted = q.holdsChosen()
	if c.Level == AllStates {
		possible, c.counted = slices.Repeat([]bool{true}, q.top().nodes()), make([]bool, q.top().nodes())
		if c.reach != nil {
			possible = c.reach.states(q)
		}
		for s := range c.counted {
			c.counted[s] = q.m.ChosenState(machine.StateID(s))
		}
	}
	for item, chosen := range c.counted {
		if c.counted[item] = chosen && possible[item]; c.counted[item] {
			c.Total++
		} else if chosen {
			c.Impossible = append(c.Impossible, Item(item))
		}
	}
	c.holders = make([]int32, len(c.counted)+len(c.Stranded))
}

func (c *Coverage) canLeave(s machine.StateID) bool {
	m := c.sequences.m
	for id, end := m.Out(s); id < end; id++ {
		if m.Transitions[id].To != s && (c.reach == nil || c.reach.transitions[id]) {
			return true
		}
	}
	return false
}

// Counts reports whether an item is in Total.
func (c *Coverage) Counts(item Item) bool { return int(item) < len(c.counted) && c.counted[item] }

// Needs reports whether tests must cover an item: it counts, or is a stranded transition.
func (c *Coverage) Needs(item Item) bool { return int(item) >= len(c.counted) || c.counted[item] }

func (c *Coverage) isMissing(item Item) bool { return c.holders[item] == 0 && c.Needs(item) }

// IsImpossible reports whether the variables never allow an item.
func (c *Coverage) IsImpossible(item Item) bool {
	_, found := slices.BinarySearch(c.Impossible, item)
	return found
}

// WhyImpossible gives the reason for one of the impossible items.
func (c *Coverage) WhyImpossible(item Item) string {
	if c.Level == AllStates {
		return "the guards block each path to it"
	}
	return c.reach.situations.WhyNot(c.Path(item)...)
}

// ImpossibleList spells out the first of the impossible items, each with its reason.
func (c *Coverage) ImpossibleList(limit int) []string {
	list := []string{}
	for _, item := range c.Impossible[:min(len(c.Impossible), limit)] {
		list = append(list, c.Describe(item)+": "+c.WhyImpossible(item))
	}
	return list
}

// Visit calls a function for each item that a test covers, with the step that
// completes it. The state in which the test starts has step -1.
func (c *Coverage) Visit(t Test, visit func(step int, item Item)) {
	if c.Level == AllStates {
		for i := 0; i <= len(t.Steps); i++ {
			if c.counted[t.From(i)] {
				visit(i-1, Item(t.From(i)))
			}
		}
		return
	}
	c.sequences.windows(t, c.Level, func(step int, e edge) {
		if c.counted[e] {
			visit(step, Item(e))
		}
	})
	for i := 0; i < len(t.Steps) && len(c.Stranded) > 0; i++ {
		if item, stranded := c.strandedItem[t.Steps[i].Transition]; stranded {
			visit(i, item)
		}
	}
}

// Items is how many items there are, with the stranded transitions and with those that do not count.
func (c *Coverage) Items() int { return len(c.holders) }

// Holders counts the tests that cover an item.
func (c *Coverage) Holders(item Item) int { return int(c.holders[item]) }

// Lacks reports whether an item is one of the level's own, and in no test. For states and
// transitions the item is the machine's ID, and one that cannot be reached is not lacking.
func (c *Coverage) Lacks(item Item) bool { return c.Counts(item) && c.holders[item] == 0 }

// Gaps counts the items that no test covers, stranded transitions included.
func (c *Coverage) Gaps() int { return c.missing }

// Missing yields the items that no test covers.
func (c *Coverage) Missing() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for item := range Item(len(c.holders)) {
			if c.isMissing(item) && !yield(item) {
				return
			}
		}
	}
}

// OnlyIn lists the items that would be missing without a test, which must be one of those audited.
func (c *Coverage) OnlyIn(t Test) []Item { return c.heldBy(t, 1) }

// MissingFrom lists the missing items that a further test would cover.
func (c *Coverage) MissingFrom(t Test) []Item { return c.heldBy(t, 0) }

func (c *Coverage) heldBy(t Test, holders int32) []Item {
	var items []Item
	c.Visit(t, func(_ int, item Item) {
		if c.holders[item] == holders {
			items = append(items, item)
		}
	})
	slices.Sort(items)
	return slices.Compact(items)
}

// Path lists an item's transitions; a state has none.
func (c *Coverage) Path(item Item) []machine.TransitionID {
	switch {
	case c.Level == AllStates:
		return nil
	case int(item) >= len(c.counted):
		return []machine.TransitionID{c.Stranded[int(item)-len(c.counted)]}
	}
	return c.sequences.spell(c.Level, edge(item))
}

// Describe spells an item out.
func (c *Coverage) Describe(item Item) string {
	if c.Level == AllStates {
		return c.sequences.m.States[item].Name
	}
	return c.sequences.m.Describe(c.Path(item)...)
}

// Ratio is "covered/total".
func (c *Coverage) Ratio() string {
	return fmt.Sprintf("%s/%s", humanize.Comma(int64(c.Covered)), humanize.Comma(int64(c.Total)))
}

// Percent is the share that is covered.
func (c *Coverage) Percent() string { return model.Percent(int64(c.Covered), int64(c.Total)) }

// Levels holds the coverage at each level from the states up.
type Levels []*Coverage

// At is the coverage at a level, which must be among those surveyed.
func (l Levels) At(level Level) *Coverage { return l[level-AllStates] }

// Survey audits tests at each level from the states up to one that is asked
// for, and on to 2-switch as far as the sequences are few enough.
func Survey(m *machine.Machine, tests []Test, level Level) (Levels, error) {
	if err := CheckSize(m, level); err != nil {
		return nil, err
	}
	var all Levels
	for l := AllStates; l <= max(level, UsualLevels); l++ {
		c, err := Audit(m, tests, l)
		if err == nil && len(all) == int(l-AllStates) {
			all = append(all, c)
		} else if l <= level {
			return nil, err
		}
	}
	return all, nil
}

// MissingList spells out the first of the missing items.
func (c *Coverage) MissingList(limit int) []string {
	list := []string{}
	for item := range c.Missing() {
		if len(list) == limit {
			break
		}
		list = append(list, c.Describe(item))
	}
	return list
}
