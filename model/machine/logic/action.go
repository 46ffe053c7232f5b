package logic

import (
	"slices"
	"strings"
)

// Assignment is a part of an action that gives a name a value. n++ has the value "n + 1".
type Assignment struct{ Name, Value string }

func (a Assignment) String() string { return a.Name + " = " + a.Value }

var (
	separator = pattern(`[;,]`)
	// assigns matches "n =", "n +=" and their kin, "n++" and "++n". It also matches "n ==", which is then passed over.
	assigns  = pattern(`(` + namePattern + `)(?:\s*([-+*/%:]?=+|←)|(\+\+|--))|(\+\+|--)(` + namePattern + `)`)
	lastAnd  = pattern(`(?i)(\s(and|then)|&&|/|\.)\s*$`)
	ifClause = pattern(`(?i)\b(if|when|unless)\b`)
)

// Assignments lists those of an action, in order. The rest of it, such as "beep", is left out.
func Assignments(action string) []Assignment {
	if !strings.ContainsAny(action, "=+-←") {
		return nil
	}
	var all []Assignment
	start := 0
	for _, end := range append(outside(action, separator()), []int{len(action), len(action)}) {
		all = append(all, assignmentsIn(action[start:end[0]])...)
		start = end[1]
	}
	return all
}

func assignmentsIn(statement string) []Assignment {
	group := func(match []int, n int) string { return statement[max(match[2*n], 0):max(match[2*n+1], 0)] }
	matches := slices.DeleteFunc(outside(statement, assigns()),
		func(m []int) bool { return strings.HasSuffix(group(m, 2), "==") })
	var all []Assignment
	for i, match := range matches {
		name, sign, step := group(match, 1)+group(match, 5), group(match, 2), group(match, 3)+group(match, 4)
		value := statement[match[1]:]
		if i+1 < len(matches) {
			value = statement[match[1]:matches[i+1][0]]
		}
		switch value = strings.TrimSpace(lastAnd().ReplaceAllString(value, "")); {
		case ifClause().MatchString(statement):
			value = "(" + strings.TrimSpace(statement) + ")"
		case step != "":
			value = name + " " + step[:1] + " 1"
		case strings.ContainsAny(sign, "+-*/%") && strings.Trim(value, "0123456789") == "":
			value = name + " " + sign[:1] + " " + value
		case strings.ContainsAny(sign, "+-*/%"):
			value = name + " " + sign[:1] + " (" + value + ")"
		}
		all = append(all, Assignment{name, value})
	}
	return all
}

// maxGuard bounds the text that Before makes, which can double with each assignment.
const maxGuard = 10_000

// Before rewords a guard that is tested after an action as one that is tested before it.
// It reports false if the result would be too long.
func (v *Variables) Before(action, guard string) (string, bool) {
	for _, a := range slices.Backward(Assignments(action)) {
		if _, is := v.ids[a.Name]; !is {
			continue
		}
		guard = anyName().ReplaceAllStringFunc(guard, func(word string) string {
			if word == a.Name {
				return "(" + a.Value + ")"
			}
			return word
		})
		if len(guard) > maxGuard {
			return "", false
		}
	}
	return guard, true
}
