package machine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Edit changes a chart, or says why it cannot. Each format then rewrites only
// the parts that differ.
type Edit func(*Chart) error

// All makes one edit of several.
func All(edits ...Edit) Edit {
	return func(c *Chart) error {
		for _, edit := range edits {
			if err := edit(c); err != nil {
				return err
			}
		}
		return nil
	}
}

func (c *Chart) checkNewState(id string) error {
	switch {
	case id == "" || id == Terminal:
		return errors.New("a state needs a name")
	case c.Node(id) != nil:
		return fmt.Errorf("there is already a state %s", id)
	}
	return nil
}

// require finds a state, and fails for the ends that flattening made up.
func (c *Chart) require(id string) (*Node, error) {
	if n := c.Node(id); n != nil {
		return n, nil
	}
	return nil, fmt.Errorf("%s is not a state of its own; edit the arrows that lead to it", id)
}

// AddState adds a state at the top level. The first one becomes the start.
func AddState(id string) Edit {
	return func(c *Chart) error {
		if err := c.checkNewState(id); err != nil {
			return err
		}
		if len(c.Nodes) == 0 {
			c.Arrows = append(c.Arrows, Arrow{From: Terminal, To: id})
		}
		c.Nodes = append(c.Nodes, Node{ID: id, Parent: c.Any})
		return nil
	}
}

// RenameState renames a state wherever it is mentioned.
func RenameState(old, id string) Edit {
	return func(c *Chart) error {
		if _, err := c.require(old); err != nil || old == id {
			return err
		}
		if err := c.checkNewState(id); err != nil {
			return err
		}
		rename := func(names ...*string) {
			for _, name := range names {
				if *name == old {
					*name = id
				}
			}
		}
		for i := range c.Nodes {
			rename(&c.Nodes[i].ID, &c.Nodes[i].Parent)
		}
		for i := range c.Arrows {
			rename(&c.Arrows[i].From, &c.Arrows[i].To, &c.Arrows[i].Scope)
		}
		for i := range c.Decisions {
			rename(&c.Decisions[i].State)
		}
		return nil
	}
}

// DeleteState removes a state with its arrows and decisions.
func DeleteState(id string) Edit {
	return func(c *Chart) error {
		if _, err := c.require(id); err != nil {
			return err
		}
		if slices.ContainsFunc(c.Nodes, func(n Node) bool { return n.Parent == id }) {
			return fmt.Errorf("%s has other states inside; press E to remove it in the text", id)
		}
		c.Nodes = slices.DeleteFunc(c.Nodes, func(n Node) bool { return n.ID == id })
		c.dropArrows(func(a Arrow) bool { return a.From == id || a.To == id })
		c.Decisions = slices.DeleteFunc(c.Decisions, func(d Decision) bool { return d.State == id })
		return nil
	}
}

// SetStart makes a state the only initial one.
func SetStart(id string) Edit {
	return func(c *Chart) error {
		if _, err := c.require(id); err != nil {
			return err
		}
		start := Arrow{From: Terminal}
		if i := slices.IndexFunc(c.Arrows, Arrow.IsStart); i >= 0 {
			start = c.Arrows[i]
		}
		start.To = id
		c.Arrows = append(slices.DeleteFunc(c.Arrows, Arrow.IsStart), start)
		return nil
	}
}

// SetFinal says whether the machine may stop in a state.
func SetFinal(id string, final bool) Edit {
	return func(c *Chart) error {
		if _, err := c.require(id); err != nil {
			return err
		}
		if final {
			c.Arrows = append(c.Arrows, Arrow{From: id, To: Terminal})
		} else {
			c.dropArrows(func(a Arrow) bool { return a.From == id && a.IsEnd() })
		}
		return nil
	}
}

// AddArrow draws a transition, and adds its head beside its tail if that is new.
// It replaces a decision on its cell.
func AddArrow(from, to, label string) Edit {
	return func(c *Chart) error {
		a := Arrow{From: from, To: to, Label: label}
		if slices.ContainsFunc(c.Arrows, a.same) {
			return errors.New("the machine already has this transition")
		}
		c.Arrows = append(c.Arrows, a)
		return c.adopt(a)
	}
}

// ChangeArrow gives an arrow, and each repetition of its line, a new head and label.
func ChangeArrow(old Arrow, to, label string) Edit {
	return func(c *Chart) error {
		for i := range c.Arrows {
			if a := &c.Arrows[i]; a.same(old) {
				a.To, a.Label = to, label
			}
		}
		return c.adopt(Arrow{From: old.From, To: to, Label: label})
	}
}

// DeleteArrow removes an arrow and each repetition of its line.
func DeleteArrow(old Arrow) Edit {
	return func(c *Chart) error {
		c.dropArrows(old.same)
		return nil
	}
}

func (a Arrow) same(b Arrow) bool {
	return a.From == b.From && a.To == b.To && a.Label == b.Label && (a.To != Terminal || a.Scope == b.Scope)
}

// adopt makes room for a new or changed arrow.
func (c *Chart) adopt(a Arrow) error {
	from, err := c.require(a.From)
	if err != nil {
		return err
	}
	if a.To != Terminal && c.Node(a.To) == nil {
		if err := c.checkNewState(a.To); err != nil {
			return err
		}
		c.Nodes = append(c.Nodes, Node{ID: a.To, Parent: cmp.Or(from.Parent, c.Any)})
	}
	event, _ := CutEvent(a.Label)
	c.undecide(a.From, event)
	return nil
}

// dropArrows removes arrows. Where the start was only implied by the first of
// them, it is written down, so that it does not move.
func (c *Chart) dropArrows(drop func(Arrow) bool) {
	if first, has := c.firstArrow(); has && drop(first) && !slices.ContainsFunc(c.Arrows, Arrow.IsStart) &&
		c.Node(first.From) != nil {
		c.Arrows = append(c.Arrows, Arrow{From: Terminal, To: first.From})
	}
	c.Arrows = slices.DeleteFunc(c.Arrows, drop)
}
