package statetable

import (
	"regexp"
	"strings"
	"sync"

	"pairlab/model/machine"
)

// heading is a state as the first column names it.
type heading struct {
	name           string
	initial, final bool
}

const (
	initialMark = " (initial)"
	finalMark   = " (final)"
)

// parseHeading reads "Zero (initial)" and "Done (final)", or the "→ Zero" and "* Done" of automata theory.
func parseHeading(text string) heading {
	return parseMarks(text, []string{"→", "->", ">"}, []string{"*"})
}

// parseMarks reads the marks in words after a name, and some signs before it.
func parseMarks(text string, initialSigns, finalSigns []string) heading {
	h := heading{name: machine.OneLine(text)}
	cut := func(prefixes, suffixes []string) (found bool) {
		for _, mark := range prefixes {
			if rest, ok := strings.CutPrefix(h.name, mark); ok && rest != "" {
				h.name, found = strings.TrimSpace(rest), true
			}
		}
		for _, mark := range suffixes {
			if n := len(h.name) - len(mark); n > 0 && strings.EqualFold(h.name[n:], mark) {
				h.name, found = h.name[:n], true
			}
		}
		return found
	}
	for range 2 {
		h.initial = cut(initialSigns, []string{initialMark, " (start)"}) || h.initial
		h.final = cut(finalSigns, []string{finalMark, " (end)"}) || h.final
	}
	return h
}

func (h heading) String() string {
	text := h.name
	if h.initial {
		text += initialMark
	}
	if h.final {
		text += finalMark
	}
	return text
}

var numbered = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\pL\d+)[ :.)]|\((\pL\d+)\)$`)
})

// shortName is the S1 by which cells may name the row "S1 Locked" or "Locked (S1)"; "" if there is none.
func shortName(name string) string {
	if !strings.ContainsAny(name, " :.)") {
		return ""
	}
	if found := numbered().FindStringSubmatch(name); found != nil {
		return found[1] + found[2]
	}
	return ""
}
