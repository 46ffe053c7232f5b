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
}

// Find gathers the variables that some actions assign.
func Find(actions []string) *Variables {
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
	unknown := slices.DeleteFunc(slices.Clone(all), func(a Assignment) bool { return v.parseValue(a.Value) != nil })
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
		if value := v.parseValue(all[i].Value); value.op < boolean && (value.op != variable || v.numeric[value.index]) {
			v.numeric[id], all = true, append(all, readers[all[i].Name]...)
		}
	}
	return v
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
	case v.numeric[id]:
		return value.String()
	case value == No:
		return "false"
	case value.truth() == Yes:
		return "true"
	}
	return "true or false"
}

// Mentioned gives the first name in a text that some action assigns, if there is one.
func (v *Variables) Mentioned(text string) (name string, isVariable bool) {
	for _, word := range anyName().FindAllString(text, -1) {
		if _, is := v.ids[word]; is {
			return word, true
		} else if name == "" && v.isUnknown(word) {
			name = word
		}
	}
	return name, false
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
