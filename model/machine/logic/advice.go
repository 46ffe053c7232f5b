package logic

import (
	"fmt"
	"slices"
	"strings"
)

// Advice says how to turn a condition into a guard that can be worked out. It is
// empty if the condition names nothing that an action sets, and so is meant for the tester.
func (v *Variables) Advice(condition string) string {
	var variable, unknown, misspelt, stranger string
	for _, word := range anyName().FindAllString(condition, -1) {
		_, isVariable := v.ids[word]
		alike := slices.IndexFunc(v.Names, func(name string) bool { return strings.EqualFold(name, word) })
		switch {
		case isVariable:
			variable = word
		case v.isUnknown(word) && v.Unknown[word] != "0":
			unknown = word
		case alike >= 0 && len(word) > 1 && strings.ContainsAny(condition, "<>=≤≥≠"):
			misspelt = fmt.Sprintf("did you mean %s, not %s?", v.Names[alike], word)
		case symbols[strings.ToLower(word)] == "" && !isTruth(word):
			stranger = word
		}
	}
	switch {
	case misspelt != "":
		return misspelt
	case unknown != "":
		return fmt.Sprintf("%s is set to %s; use only whole numbers, or true and false, or words in quotes", unknown,
			v.Unknown[unknown])
	case variable == "":
		return ""
	case stranger != "" && v.parseValue(strings.ReplaceAll(condition, stranger, "1")) != nil:
		return fmt.Sprintf("give %s a value on the initial arrow, as in \"/ %[1]s = 3\"", stranger)
	}
	return fmt.Sprintf("compare %s with whole numbers or other variables, as in %[1]s < 3", variable)
}
