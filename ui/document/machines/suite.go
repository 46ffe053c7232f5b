package machines

import (
	"slices"

	"pairlab/engine/tour"
	"pairlab/model/machine"
)

// Entry is a test in words, and what the user has done to it.
type Entry struct {
	tour.Script
	// Cut is how many steps at its end are removed. They stay on screen, and are not saved.
	Cut    int
	Pinned bool
}

// Kept is the number of steps that are not removed.
func (e Entry) Kept() int { return len(e.Lines) - e.Cut }

// Removed reports whether the whole test is removed.
func (e Entry) Removed() bool { return e.Cut > 0 && e.Kept() == 0 }

// suite is the user's part in the tests: all of them once they are edited by hand, and else the pinned ones.
type suite struct {
	entries []Entry
	byHand  bool
	// live is what the engine was asked when the user first removed a step. It is
	// unset by any other change, since restoring the steps then leads elsewhere.
	live Question
}

func (s *suite) reworded(reword func(tour.Line) tour.Line) *suite {
	next := &suite{entries: slices.Clone(s.entries), byHand: s.byHand}
	for i := range next.entries {
		lines := slices.Clone(next.entries[i].Lines)
		for k := range lines {
			lines[k] = reword(lines[k])
		}
		next.entries[i].Lines = lines
	}
	return next
}

func pinned(entries []Entry) []Entry {
	var kept []Entry
	for _, e := range entries {
		if e.Pinned && !e.Removed() {
			e.Lines, e.Cut = e.Lines[:e.Kept()], 0
			kept = append(kept, e)
		}
	}
	return kept
}

// worded puts tests into words, under names that no entry has.
func worded(m *machine.Machine, tests []tour.Test, entries []Entry) []tour.Script {
	others := make([]tour.Script, len(entries))
	for i, e := range entries {
		others[i] = e.Script
	}
	return tour.Scripts(m, tests, others...)
}

// ByHand reports whether the tests are the user's, so that no edit adds or drops one.
func (d *Document) ByHand() bool { return d.Now().suite.byHand }

// Entries lists the tests as they stand, which the Answer may be yet to catch up with.
func (d *Document) Entries() []Entry {
	if s := d.Now().suite; s.byHand {
		return s.entries
	}
	entries := make([]Entry, len(d.answer.Tests))
	for i, t := range d.answer.Tests {
		entries[i] = t.Entry
	}
	return entries
}

func (d *Document) setSuite(label string, s *suite) {
	next := d.Now()
	next.suite = s
	d.Do(label, next)
}

// Keep removes a test's steps after the first few: all with 0, and none with its length.
// Restoring the last removed step makes the tests live again.
func (d *Document) Keep(test, steps int) {
	before := d.Now().suite
	next := &suite{entries: slices.Clone(d.Entries()), byHand: true, live: before.live}
	if !before.byHand {
		next.live = d.answer.Question
	}
	e := &next.entries[test]
	label := "remove steps of test "
	if steps > e.Kept() {
		label = "restore test "
	} else if steps == 0 {
		label = "remove test "
	}
	e.Cut = len(e.Lines) - steps
	if asked := d.Question(); next.live.Machine == asked.Machine && next.live.Settings == asked.Settings &&
		!slices.ContainsFunc(next.entries, func(e Entry) bool { return e.Cut > 0 }) {
		next = next.live.suite
	}
	d.setSuite(label+e.Name, next)
}

// TogglePinned keeps a test through each regeneration, or lets it go.
func (d *Document) TogglePinned(test int) {
	next := &suite{entries: slices.Clone(d.Entries()), byHand: d.ByHand()}
	e := &next.entries[test]
	label := "pin test " + e.Name
	if e.Pinned = !e.Pinned; !e.Pinned {
		label = "un" + label
	}
	if !next.byHand {
		next.entries = pinned(next.entries)
	}
	d.setSuite(label, next)
}

// Add puts tests after the others, and makes them all the user's.
func (d *Document) Add(label string, tests ...tour.Test) {
	entries := slices.Clone(d.Entries())
	for _, s := range worded(d.Machine(), tests, entries) {
		entries = append(entries, Entry{Script: s})
	}
	d.setSuite(label, &suite{entries: entries, byHand: true})
}

// Regenerate gives the tests back to the engine, but for the pinned ones.
func (d *Document) Regenerate() {
	if d.ByHand() {
		d.setSuite("regenerate", &suite{entries: pinned(d.Entries())})
	}
}

// Scripts lists the tests without their removed steps, and with the values that the variables now take.
func (d *Document) Scripts() []tour.Script {
	scripts, m := d.scripts(), d.Machine()
	player := tour.NewPlayer(m)
	for i, s := range scripts {
		scripts[i] = player.WithValues(s)
	}
	return scripts
}

func (d *Document) scripts() []tour.Script {
	var scripts []tour.Script
	for _, e := range d.Entries() {
		if e.Kept() > 0 {
			scripts = append(scripts, tour.Script{Name: e.Name, Lines: e.Lines[:e.Kept()]})
		}
	}
	return scripts
}
