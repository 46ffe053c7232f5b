package pict

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Options say how a model is to be read. The zero value is right for most.
type Options struct {
	// Separator, AliasSeparator and NegativeMark are ASCII characters. Zero
	// leaves the choice to the model's settings line, or else means , | and ~.
	Separator, AliasSeparator, NegativeMark byte
	// CaseSensitive tells apart names that differ in letter case.
	CaseSensitive bool
	// Compatible lets pass, with a warning, what PICT lets pass: unknown factors and values.
	Compatible bool

	// NegativesOnce sets model.Model.NegativesOnce, as the setting /negatives:once does.
	NegativesOnce bool

	// escaped is the setting /u, which lets names hold any character.
	escaped bool
	// helpers is the setting /helpers, under which a name that starts with $$ is a helper's.
	helpers bool
}

const (
	defaultSeparator      = ','
	defaultAliasSeparator = '|'
	defaultNegativeMark   = '~'
	// settingsMark starts a comment that carries PICT's options, as "# pairlab: /d:;".
	settingsMark = "pairlab:"
	// PICT has no option for these settings.
	withHelpers   = "/helpers"
	negativesOnce = "/negatives:once"
)

// ParseSeparator reads the argument of PICT's /d or /a: one ASCII character, "space" or "tab".
func ParseSeparator(text string) (byte, bool) {
	switch {
	case text == "space":
		return ' ', true
	case text == "tab":
		return '\t', true
	case len(text) == 1 && text[0] < utf8.RuneSelf:
		return text[0], true
	}
	return 0, false
}

// settingsOf lists the options in a comment, if it is a settings line.
func settingsOf(comment string) []string {
	if len(comment) < len(settingsMark) || !strings.EqualFold(comment[:len(settingsMark)], settingsMark) {
		return nil
	}
	words := strings.Fields(comment[len(settingsMark):])
	if len(words) == 0 || words[0][0] != '/' && words[0][0] != '-' {
		return nil
	}
	return words
}

// set takes one word of a settings line. What the caller chose stays.
func (o *Options) set(word string) bool {
	letter, argument, _ := strings.Cut(word[1:], ":")
	var mark *byte
	switch strings.ToLower(letter) {
	case "c":
		o.CaseSensitive = true
		return argument == ""
	case "u":
		o.escaped = true
		return argument == ""
	case "helpers":
		o.helpers = true
		return argument == ""
	case "negatives":
		once := strings.EqualFold(argument, "once")
		o.NegativesOnce = o.NegativesOnce || once
		return once
	case "d":
		mark = &o.Separator
	case "a":
		mark = &o.AliasSeparator
	case "n":
		mark = &o.NegativeMark
	default:
		return false
	}
	character, ok := ParseSeparator(argument)
	*mark = cmp.Or(*mark, character)
	return ok
}

func (o Options) withDefaults() Options {
	o.Separator = cmp.Or(o.Separator, defaultSeparator)
	o.AliasSeparator = cmp.Or(o.AliasSeparator, defaultAliasSeparator)
	o.NegativeMark = cmp.Or(o.NegativeMark, defaultNegativeMark)
	return o
}
