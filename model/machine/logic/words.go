package logic

import (
	"slices"
	"strconv"
	"strings"
)

// A word variable is only ever given words, as in mode = FAST or mode = "very slow", and
// is only compared with words. Each word stands for a number from 1 on; 0 is "not set".

const wordPattern = `"[^"]*"|'[^']*'|` + namePattern

var (
	oneWord = pattern(`^(?:` + wordPattern + `)$`)
	// comparisonOrName has four groups for a comparison: the left word, what joins the two, the right word, and a bracket.
	comparisonOrName = pattern(`(` + wordPattern + `)(\s*\)?\s*(?:[=!]?=|<>)\s*\(?\s*)(` + wordPattern + `)(\s*\()?|` +
		namePattern)
)

func unquoted(word string) string { return strings.Trim(word, `"'`) }

func isTruth(word string) bool {
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
}

// findWords picks the word variables. A name that no guard tests is none: "lamp = ON" is then only an action.
func (v *Variables) findWords(all []Assignment, guards []string) {
	v.words, v.wordNumbers = map[string][]string{}, map[string]int{}
	others := map[string]bool{}
	for _, a := range all {
		if _, copies := v.ids[a.Value]; copies || isTruth(a.Value) || !oneWord().MatchString(a.Value) {
			others[a.Name] = true
		} else if !v.takes(a.Name, a.Value) {
			v.words[a.Name] = append(v.words[a.Name], a.Value)
		}
	}
	for name, words := range v.words {
		// A single bare word, as in "x = input", is more likely a value from outside.
		if others[name] || len(words) == 1 && words[0] == unquoted(words[0]) {
			delete(v.words, name)
		}
	}
	if len(v.words) == 0 {
		return
	}
	tested, misused := v.testsOfWords(guards)
	for name := range v.words {
		if !tested[name] || misused[name] {
			delete(v.words, name)
		}
	}
	for _, a := range all {
		if word := unquoted(a.Value); v.words[a.Name] != nil && v.wordNumbers[word] == 0 {
			v.wordNumbers[word] = len(v.wordNumbers) + 1
		}
	}
}

// testsOfWords finds the names that guards compare with words, and those that they use in any other way.
func (v *Variables) testsOfWords(guards []string) (tested, misused map[string]bool) {
	tested, misused = map[string]bool{}, map[string]bool{}
	for _, guard := range guards {
		for _, match := range comparisonOrName().FindAllStringSubmatch(typographic.Replace(guard), -1) {
			left, right := match[1], match[3]
			if match[4] == "" && (v.compares(left, right) || v.compares(right, left)) {
				tested[left], tested[right] = true, true
			} else {
				misused[match[0]], misused[left], misused[right] = true, true, true
			}
		}
	}
	return tested, misused
}

func (v *Variables) takes(name, word string) bool {
	return slices.ContainsFunc(v.words[name], func(own string) bool { return unquoted(own) == unquoted(word) })
}

// compares reports whether a name is a word variable whose comparison with something else can be worked out.
// A bare word that it is never given may be anything, so that comparison cannot.
func (v *Variables) compares(name, other string) bool {
	return v.words[name] != nil && (v.words[other] != nil || other != unquoted(other) || v.takes(name, other))
}

// numberWords puts numbers for the words in a text's comparisons. It reports false if a word variable stands outside them.
func (v *Variables) numberWords(text string) (string, bool) {
	if len(v.words) == 0 {
		return text, true
	}
	fits := true
	text = comparisonOrName().ReplaceAllStringFunc(text, func(part string) string {
		match := comparisonOrName().FindStringSubmatch(part)
		left, right := v.numberWord(match[1]), v.numberWord(match[3])
		if left != "" && right != "" && match[4] == "" {
			return left + match[2] + right
		}
		fits = fits && v.words[part] == nil && v.words[match[1]] == nil && v.words[match[3]] == nil
		return part
	})
	return text, fits
}

// numberWord gives a word's number, or a word variable's name; empty for anything else.
func (v *Variables) numberWord(word string) string {
	if v.words[word] != nil {
		return word
	}
	if _, isNumeric := v.ids[word]; isNumeric {
		return ""
	}
	if number := v.wordNumbers[unquoted(word)]; number > 0 {
		return strconv.Itoa(number)
	}
	if word != unquoted(word) {
		return strconv.Itoa(len(v.wordNumbers) + 1)
	}
	return ""
}

// parseAssigned reads the value of an assignment; nil if it cannot be worked out.
func (v *Variables) parseAssigned(a Assignment) *term {
	if v.words[a.Name] != nil {
		return &term{op: constant, value: Exactly(float64(v.wordNumbers[unquoted(a.Value)]))}
	}
	return v.parseValue(a.Value)
}

// formatWords lists the words that a word variable may hold.
func (v *Variables) formatWords(name string, value Interval) string {
	var held []string
	if value.Low <= 0 {
		held = append(held, "not set")
	}
	for _, word := range v.words[name] {
		if number := float64(v.wordNumbers[unquoted(word)]); value.Low <= number && number <= value.High {
			held = append(held, word)
		}
	}
	return strings.Join(held, " or ")
}
