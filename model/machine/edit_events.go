package machine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

func hasEvent(label, event string) bool {
	name, _ := CutEvent(label)
	return name == event
}

func (c *Chart) undecide(state, event string) {
	c.Decisions = slices.DeleteFunc(c.Decisions, func(d Decision) bool { return d.State == state && hasEvent(d.Event, event) })
}

// Decide empties a cell of the state's own arrows and gives it a verdict.
func Decide(state, event string, verdict Verdict) Edit {
	return func(c *Chart) error {
		if c.Node(strings.TrimSuffix(state, "."+Terminal)) == nil {
			return errors.New("nothing happens after the end")
		}
		if event == "" && verdict != Undecided {
			return errors.New("this column has no event, so it cannot be marked - or N/A")
		}
		c.dropArrows(func(a Arrow) bool { return a.From == state && !a.IsEnd() && hasEvent(a.Label, event) })
		decision := Decision{State: state, Event: event, Verdict: verdict}
		if i := slices.IndexFunc(c.Decisions, func(d Decision) bool { return d.State == state && d.Event == event }); i >= 0 {
			decision.Span = c.Decisions[i].Span
		}
		c.undecide(state, event)
		if verdict != Undecided {
			c.Decisions = append(c.Decisions, decision)
		} else if event != "" && !c.mentions(event) {
			c.Events = append(c.Events, NamedEvent{Name: event})
		}
		return nil
	}
}

// SetCell replaces a state's own arrows for an event. It reuses their lines, so
// that an unchanged arrow stays as it is written.
func SetCell(state, event string, targets []Target) Edit {
	return func(c *Chart) error {
		var edits []Edit
		wanted := slices.Clone(targets)
		var spare []Arrow
		for _, a := range c.Arrows {
			if a.From != state || a.IsEnd() || !hasEvent(a.Label, event) {
				continue
			}
			if _, rest := CutEvent(a.Label); slices.Contains(targets, Target{a.To, rest}) {
				wanted = slices.DeleteFunc(wanted, func(t Target) bool { return t == Target{a.To, rest} })
			} else if !slices.ContainsFunc(spare, a.same) {
				spare = append(spare, a)
			}
		}
		for i, t := range wanted {
			if i < len(spare) {
				edits = append(edits, ChangeArrow(spare[i], t.State, t.Label(event)))
			} else {
				edits = append(edits, AddArrow(state, t.State, t.Label(event)))
			}
		}
		for _, a := range spare[min(len(wanted), len(spare)):] {
			edits = append(edits, DeleteArrow(a))
		}
		return All(edits...)(c)
	}
}

func (c *Chart) mentions(event string) bool {
	return slices.ContainsFunc(c.Arrows, func(a Arrow) bool { return a.From != Terminal && hasEvent(a.Label, event) }) ||
		slices.ContainsFunc(c.Decisions, func(d Decision) bool { return hasEvent(d.Event, event) }) ||
		slices.ContainsFunc(c.Events, func(e NamedEvent) bool { return e.Name == event })
}

func checkEventName(name string) error {
	if event, rest := CutEvent(name); event == "" || rest != "" {
		return errors.New("an event needs a name, without a [guard] or / action")
	}
	return nil
}

// AddEvent adds a column of undecided cells.
func AddEvent(name string) Edit {
	return func(c *Chart) error {
		if c.mentions(name) {
			return fmt.Errorf("there is already an event %s", name)
		}
		c.Events = append(c.Events, NamedEvent{Name: name})
		return checkEventName(name)
	}
}

// RenameEvent renames an event on each arrow and decision; guards and actions stay.
func RenameEvent(old, name string) Edit {
	return func(c *Chart) error {
		if old != name && c.mentions(name) {
			return fmt.Errorf("there is already an event %s", name)
		}
		rename := func(label *string) {
			event, rest := CutEvent(*label)
			if event != old {
				return
			}
			if tail, asWritten := strings.CutPrefix(*label, old); asWritten && old != "" {
				*label = name + tail
			} else {
				*label = Join(" ", name, rest)
			}
		}
		for i := range c.Arrows {
			if a := &c.Arrows[i]; a.From != Terminal && !a.IsEnd() {
				rename(&a.Label)
			}
		}
		for i := range c.Decisions {
			rename(&c.Decisions[i].Event)
		}
		for i := range c.Events {
			rename(&c.Events[i].Name)
		}
		return checkEventName(name)
	}
}

// DeleteEvent removes an event with its arrows and decisions.
func DeleteEvent(name string) Edit {
	return func(c *Chart) error {
		c.dropArrows(func(a Arrow) bool { return a.From != Terminal && !a.IsEnd() && hasEvent(a.Label, name) })
		c.Decisions = slices.DeleteFunc(c.Decisions, func(d Decision) bool { return hasEvent(d.Event, name) })
		c.Events = slices.DeleteFunc(c.Events, func(e NamedEvent) bool { return hasEvent(e.Name, name) })
		return nil
	}
}

// DecideOpen gives one verdict to cells that hold nothing yet.
func DecideOpen(m *Machine, cells []Cell, verdict Verdict) Edit {
	return func(c *Chart) error {
		for _, cell := range cells {
			c.Decisions = append(c.Decisions, Decision{State: m.States[cell.State].Name, Event: m.Events[cell.Event],
				Verdict: verdict})
		}
		return nil
	}
}
