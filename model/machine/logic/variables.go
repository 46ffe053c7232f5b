package logic

import (
	"slices"
	"strings"
)

// Values holds an interval for each variable. It is never changed once it is made.
type Values []Interval

// Variables are the names whose every assignment can be worked out.
type Variables struct {
	Names []string
	// Unknown maps each other name that is assigned to a value that cannot be worked out.
	Unknown map[string]string

	ids     map[string]int
	numeric []bool
	// words lists what each word variable is given, and wordNumbers numbers them all.
	words       map[string][]string
	wordNumbers map[string]int
}

// Find gathers the variables that some actions assign. The guards show which names hold words.
func Find(actions, guards []string) *Variables {
	v := &Variables{Unknown: map[string]string{}}
	var all []Assignment
	seen, readers := map[Assignment]bool{}, map[string][]Assignment{}
	for _, action := range actions {
		for _, a := range Assignments(action) {
			if !seen[a] {
				seen[a], all = true, append(all, a)
				for _, name := range anyName().FindAllString(a.Value, -1) {
					readers[name] = append(readers[name], a)
				}
			}
		}
	}
	v.number(all)
	v.findWords(all, guards)
	unknown := slices.DeleteFunc(slices.Clone(all), func(a Assignment) bool { return v.parseAssigned(a) != nil })
	unknown = append(unknown, timerResets(all)...)
	for i := 0; i < len(unknown); i++ {
		if a := unknown[i]; !v.isUnknown(a.Name) {
			v.Unknown[a.Name], unknown = a.Value, append(unknown, readers[a.Name]...)
		}
	}
	all = slices.DeleteFunc(all, func(a Assignment) bool { return v.isUnknown(a.Name) })
	v.number(all)
	v.numeric = make([]bool, len(v.Names))
	for i := 0; i < len(all); i++ {
		id, is := v.ids[all[i].Name]
		if !is || v.numeric[id] {
			continue
		}
		if value := v.parseAssigned(all[i]); value.op < boolean && (value.op != variable || v.numeric[value.index]) {
			v.numeric[id], all = true, append(all, readers[all[i].Name]...)
		}
	}
	return v
}

var timerName = pattern(`(?i:timer|clock|elapsed|(?:^|[_.])(?:time|ticks?|ms|secs?|seconds)(?:_|$))|(?:Time|Ticks|Ms)$`)

// timerResets picks the assignments to timers: names of time that are only ever set to 0, and so must run by themselves.
func timerResets(all []Assignment) []Assignment {
	changed := map[string]bool{}
	for _, a := range all {
		changed[a.Name] = changed[a.Name] || a.Value != "0"
	}
	return slices.DeleteFunc(slices.Clone(all),
		func(a Assignment) bool { return changed[a.Name] || !timerName().MatchString(a.Name) })
}

func (v *Variables) isUnknown(name string) bool {
	_, is := v.Unknown[name]
	return is
}

func (v *Variables) number(all []Assignment) {
	v.Names, v.ids = nil, map[string]int{}
	for _, a := range all {
		if _, known := v.ids[a.Name]; !known {
			v.ids[a.Name], v.Names = len(v.Names), append(v.Names, a.Name)
		}
	}
}

// Zero gives the values before the first action: 0 and false.
func (v *Variables) Zero() Values { return make(Values, len(v.Names)) }

// Format words a variable's value.
func (v *Variables) Format(id int, value Interval) string {
	switch {
	case v.words[v.Names[id]] != nil:
		return v.formatWords(v.Names[id], value)
	case v.numeric[id]:
		return value.String()
	case value == No:
		return "false"
	case value.truth() == Yes:
		return "true"
	}
	return "true or false"
}

// Mentions reports whether a text names a variable.
func (v *Variables) Mentions(text string) bool {
	return slices.ContainsFunc(anyName().FindAllString(text, -1), func(word string) bool {
		_, is := v.ids[word]
		return is
	})
}

// Only keeps the parts of an action that assign variables.
func (v *Variables) Only(action string) string {
	var parts []string
	for _, a := range Assignments(action) {
		if _, is := v.ids[a.Name]; is {
			parts = append(parts, a.String())
		}
	}
	return strings.Join(parts, ", ")
}
