package logic

import "slices"

// Rule is the guard and the action of one transition.
type Rule struct {
	guard   *term
	updates []update
	// choices is the number of ways in which the tester can set the conditions that the guard has twice.
	choices int
}

type update struct {
	id    int
	value *term
}

// maxChoices bounds those ways. Further conditions are taken to be independent.
const maxChoices = 256

// Compile reads a guard and an action, either of which may be empty.
func (v *Variables) Compile(guard, action string) *Rule {
	r := &Rule{guard: v.parseGuard(guard, 0), choices: 1}
	r.prepare(r.guard, Yes, map[string]*term{})
	for _, a := range Assignments(action) {
		if id, is := v.ids[a.Name]; is {
			if value := v.parseAssigned(a); value != nil {
				r.updates = append(r.updates, update{id, value})
			}
		}
	}
	return r
}

// prepare lets the tester set each condition as the guard needs it, but not both ways at once.
func (r *Rule) prepare(t *term, wanted Interval, first map[string]*term) {
	if t.op == not {
		wanted = wanted.not()
	}
	for _, arg := range t.args {
		r.prepare(arg, wanted, first)
	}
	if t.op != condition {
		return
	}
	t.value = wanted
	twin := first[t.text]
	if twin == nil {
		first[t.text] = t
		return
	}
	if twin.index == 0 && r.choices < maxChoices {
		twin.index, r.choices = r.choices, 2*r.choices
	}
	t.index = twin.index
}

// Allows says whether the guard holds, once the tester has brought about its conditions.
func (r *Rule) Allows(values Values) Interval {
	best := No
	for choice := 0; choice < r.choices && best != Yes; choice++ {
		if holds := r.guard.evaluate(values, choice).truth(); holds != No {
			best = holds
		}
	}
	return best
}

// Apply gives the values after the action.
func (r *Rule) Apply(values Values) Values {
	if r.updates == nil {
		return values
	}
	values = slices.Clone(values)
	for _, u := range r.updates {
		values[u.id] = u.value.evaluate(values, 0)
	}
	return values
}

// Given words what the tester must bring about for the guard to hold; empty if nothing.
func (r *Rule) Given(values Values) string {
	text, _ := r.guard.remaining(values)
	return text
}

// Conditions lists the parts of the guard that are left to the tester.
func (r *Rule) Conditions() (texts []string) {
	r.guard.walk(func(t *term) {
		if t.op == condition {
			texts = append(texts, t.text)
		}
	})
	return texts
}

// Tested lists the variables in the guard, once each.
func (r *Rule) Tested() []int {
	return slices.Compact(slices.Sorted(slices.Values(r.guard.variables())))
}

// Set is a set of variables, with a bit for each.
type Set uint64

// MaxVariables is as many as a Set holds.
const MaxVariables = 64

// Has reports whether a variable is in the set.
func (s Set) Has(id int) bool { return s>>id&1 != 0 }

func (s Set) with(ids []int) Set {
	for _, id := range ids {
		s |= 1 << id
	}
	return s
}

// Needs gives the variables that matter before the transition, given those that matter after it.
func (r *Rule) Needs(after Set) Set {
	for _, u := range slices.Backward(r.updates) {
		if after.Has(u.id) {
			after = (after &^ (1 << u.id)).with(u.value.variables())
		}
	}
	return after.with(r.guard.variables())
}
