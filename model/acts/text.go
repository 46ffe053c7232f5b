package acts

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"pairlab/model"
	"pairlab/model/file"
)

// section is a heading in lower case, without spaces or a plural s.
type section string

const (
	systemSection     section = "system"
	parameterSection  section = "parameter"
	relationSection   section = "relation"
	constraintSection section = "constraint"
	testSection       section = "testset"
)

func sectionOf(line string) (section, bool) {
	name, opened := strings.CutPrefix(line, "[")
	name, closed := strings.CutSuffix(name, "]")
	if !opened || !closed {
		return "", false
	}
	return section(strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, " ", "")), "s")), true
}

func isComment(line string) bool { return strings.HasPrefix(line, "--") }

func (s *system) readText(text string) {
	var current section
	offset := 0
	for raw := range strings.Lines(text) {
		start := offset + len(raw) - len(strings.TrimLeftFunc(raw, unicode.IsSpace))
		offset += len(raw)
		line := strings.TrimSpace(raw)
		if line == "" || isComment(line) {
			continue
		}
		at := s.locator.Span(start, start+len(line))
		if fault, bad := file.Invalid(text, at); bad {
			s.report(fault)
			return
		}
		if heading, ok := sectionOf(line); ok {
			current = heading
			s.checkHeading(heading, line, at)
		} else {
			s.readLine(current, line, at)
		}
	}
}

func (s *system) checkHeading(heading section, line string, at model.Span) {
	switch heading {
	case systemSection, parameterSection, relationSection, constraintSection, testSection:
	case "output", "outputparameter", "misc":
		s.warn(at, "the section "+line+" is left out", "it does not change which rows are needed")
	default:
		s.fail(at, line+" is not a section of an ACTS model", "use [System], [Parameter], [Relation], [Constraint] or [Test Set]")
	}
}

func (s *system) readLine(in section, line string, at model.Span) {
	switch in {
	case systemSection:
		if key, name, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimSpace(key), "name") {
			s.name = name
		} else {
			s.fail(at, "[System] holds only the model's name", "put [Parameter] above the parameters")
		}
	case parameterSection:
		s.readParameter(line, at)
	case relationSection:
		s.readRelation(line, at)
	case constraintSection:
		s.constraints = append(s.constraints, constraint{text: line, at: at, verbatim: true})
	case testSection:
		s.readTest(list(line), at)
	}
}

// readTest takes the first line for a header only if it names parameters. Without one, the values are in their order.
func (s *system) readTest(cells []string, at model.Span) {
	for i, cell := range cells {
		cells[i] = unquoted(cell)
	}
	if s.tests != nil {
		s.addTest(cells, at)
		return
	}
	s.tests = &model.Table{}
	named, valued := 0, 0
	for i, p := range s.parameters {
		s.tests.Header = append(s.tests.Header, p.name)
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, p.name) }) {
			named++
		}
		if i < len(cells) && (cells[i] == "*" || slices.Contains(p.values, cells[i])) {
			valued++
		}
	}
	if named > valued || named == len(cells) || len(s.parameters) == 0 {
		s.tests.Header = cells
	} else {
		s.addTest(cells, at)
	}
}

// interval matches one such as (*,17] or [18,65), whose comma separates no values.
var interval = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A\s*[(\[]\s*(\*|-?[\d.]+)\s*,\s*(\*|-?[\d.]+)\s*[)\]]\s*(,|\z)`)
})

func list(text string) (entries []string) {
	for more := true; more; {
		var entry string
		if whole := interval().FindString(text); whole != "" {
			text = text[len(whole):]
			entry, more = strings.CutSuffix(whole, ",")
			entry = strings.Join(strings.Fields(entry), "")
		} else {
			entry, text, more = strings.Cut(text, ",")
		}
		entries = append(entries, strings.TrimSpace(entry))
	}
	return entries
}

// unquoted gives a value as constraints name it, where quotes are no part of it.
func unquoted(value string) string {
	if len(value) > len(`""`) && value[0] == '"' && strings.IndexByte(value[1:], '"') == len(value)-2 {
		return value[1 : len(value)-1]
	}
	return value
}

var parameterHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^:(]+?)\s*(?:\(\s*(\w+)\s*\))?\s*:(.*)$`)
})

// readParameter reads "name (type): a, [b], c ; invalid", where brackets mark a base choice.
func (s *system) readParameter(line string, at model.Span) {
	match := parameterHead().FindStringSubmatch(line)
	if match == nil {
		s.fail(at, "this line is not a parameter", "write one as OS (enum): Linux, Windows")
		return
	}
	values := func(text string) []string {
		entries := slices.DeleteFunc(list(text), func(entry string) bool { return entry == "" })
		for i, entry := range entries {
			if strings.HasPrefix(entry, "[") && strings.HasSuffix(entry, "]") && !strings.Contains(entry, ",") {
				entry = strings.TrimSpace(entry[1 : len(entry)-1])
			}
			entries[i] = unquoted(entry)
		}
		return entries
	}
	name := strings.TrimSpace(match[1]) // of no-break spaces too
	valid, invalid, _ := strings.Cut(match[3], ";")
	s.addParameter(parameter{name: name, values: values(valid), invalid: values(invalid), at: at}, strings.ToLower(match[2]))
}

// readRelation reads "R1: (a, b, c, 3)".
func (s *system) readRelation(line string, at model.Span) {
	_, inside, opened := strings.Cut(line, "(")
	inside, closed := strings.CutSuffix(inside, ")")
	entries := list(inside)
	if !opened || !closed || len(entries) < 2 {
		s.fail(at, "this line is not a relation", "write one as R1: (first, second, third, 3), with its strength last")
		return
	}
	last := len(entries) - 1
	s.relations = append(s.relations, relation{names: entries[:last], strength: entries[last], at: at})
}
