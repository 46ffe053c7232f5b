package tour

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/statetable"
)

var testTitles = []string{"test", "test id", "test case", "test name", "case", "scenario", "id", "name"}

// ScriptTitles lists the names by which a header of tests is recognized below a title.
func ScriptTitles() []string {
	return slices.Concat(statetable.Titles(), testTitles, []string{"step", "steps", "path", "states"})
}

var listArrow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-*>|=>|→`) })

// ReadScripts reads tests from a table. It has a row for each step, as
// ScriptTable writes it, of which the event or the next state is enough; or a
// row for each test, with a list of events or of states. A row with no step is no test.
// Events may be repeated, as in "count ×97" and "(press, release) ×9".
func ReadScripts(m *machine.Machine, t *model.Table) ([]Script, error) {
	scripts, err := readScripts(t)
	player, room := NewPlayer(m), MaxSteps
	for i := range scripts {
		scripts[i] = player.unfold(scripts[i], &room)
	}
	return slices.DeleteFunc(scripts, func(s Script) bool { return len(s.Lines) == 0 }), err
}

func readScripts(t *model.Table) ([]Script, error) {
	columns := statetable.FindColumns(t)
	name, step := statetable.FindColumn(t, testTitles...), statetable.FindColumn(t, "step", "step no", "#")
	if columns.To < 0 {
		columns.To = statetable.FindColumn(t, "expected")
	}
	if events := statetable.FindColumn(t, "events", "steps", "sequence"); events >= 0 && step < 0 {
		return readLists(t, name, events, columns.To, false), nil
	}
	if states := statetable.FindColumn(t, "states", "path"); states >= 0 && columns.Event < 0 {
		return readLists(t, name, states, -1, true), nil
	}
	if columns.Event < 0 && columns.To < 0 {
		return nil, errors.New("these are not tests of a machine; " +
			"give them the columns test, step, from, event and to, or one column of events")
	}
	var scripts []Script
	for i, row := range t.Rows {
		title := statetable.Cell(row, name)
		// A blank name repeats the one above, as merged cells do.
		if len(scripts) == 0 || title != "" && title != scripts[len(scripts)-1].Name || statetable.Cell(row, step) == "1" {
			scripts = append(scripts, Script{Name: cmp.Or(title, strconv.Itoa(len(scripts)+1))})
		}
		line := Line{From: statetable.Cell(row, columns.From), Event: columns.Label(row), To: statetable.Cell(row, columns.To),
			Row: t.Line(i)}
		if s := &scripts[len(scripts)-1]; line.Event != "" || line.To != "" {
			s.Lines = append(s.Lines, line)
		}
	}
	return scripts, nil
}

// readLists reads a test from each row. The column expected, if any, has the state in which it ends.
func readLists(t *model.Table, name, list, expected int, ofStates bool) []Script {
	scripts := make([]Script, len(t.Rows))
	for i, row := range t.Rows {
		s := &scripts[i]
		s.Name = cmp.Or(statetable.Cell(row, name), strconv.Itoa(i+1))
		items := splitList(row[list])
		for k, item := range items {
			if !ofStates {
				s.Lines = append(s.Lines, Line{Event: item, Row: t.Line(i)})
			} else if k > 0 {
				s.Lines = append(s.Lines, Line{From: items[k-1], To: item, Row: t.Line(i)})
			}
		}
		if n := len(s.Lines); n > 0 && !ofStates {
			s.Lines[n-1].To = statetable.Cell(row, expected)
		}
	}
	return scripts
}

// ParseScript reads a test that is typed as a list. Each item is an event, or else the next state.
func ParseScript(m *machine.Machine, name, list string) Script {
	s, player := Script{Name: name}, NewPlayer(m)
	for _, item := range splitList(list) {
		line := Line{Event: item}
		named := func(s machine.State) bool {
			return player.key(s.Name) == player.key(item) || player.key(s.Display()) == player.key(item)
		}
		if _, isEvent := player.cell(0, item); !isEvent && slices.ContainsFunc(m.States, named) {
			line = Line{To: item}
		}
		s.Lines = append(s.Lines, line)
	}
	room := MaxSteps
	return player.unfold(s, &room)
}

var repeat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*?)(?:\s*×|\s+[xX*])\s*(\d+)$`) })

// unfold writes out the repeats, as far as there is room. A label that merely ends like one stays as it is.
func (p *Player) unfold(s Script, room *int) Script {
	lines := make([]Line, 0, len(s.Lines))
	for _, l := range s.Lines {
		event, count := p.cutRepeat(l.Event)
		if count < 1 || count > *room {
			lines = append(lines, l)
			continue
		}
		round := p.round(event, l, lines, room)
		if len(round) == 0 || count > *room/len(round) {
			lines = append(lines, l)
			continue
		}
		*room -= count * len(round)
		first := len(lines)
		lines = append(lines, slices.Repeat(round, count)...)
		lines[first].From, lines[len(lines)-1].To = l.From, l.To
	}
	return Script{s.Name, lines}
}

// round gives the lines that a repeat stands for, once. A list of events that
// repeats the lines just before it means those very lines, with their states.
func (p *Player) round(event string, repeat Line, before []Line, room *int) []Line {
	list, opens := strings.CutPrefix(event, "(")
	list, closes := strings.CutSuffix(list, ")")
	if _, isEvent := p.cell(0, event); isEvent || !opens || !closes {
		line := Line{Event: event, Row: repeat.Row}
		if repeat.From == repeat.To {
			line.To = repeat.To
		}
		return []Line{line}
	}
	if strings.Count(list, "(") > maxCycle*maxCycle {
		return nil
	}
	var inner Script
	for _, item := range splitList(list) {
		inner.Lines = append(inner.Lines, Line{Event: item, Row: repeat.Row})
	}
	round := p.unfold(inner, room).Lines
	before = before[max(len(before)-len(round), 0):]
	if slices.EqualFunc(round, before, func(a, b Line) bool {
		event, _ := machine.CutEvent(b.Event)
		return p.key(a.Event) == p.key(event)
	}) {
		for i, l := range before {
			round[i].Event, round[i].To = l.Event, l.To
		}
	}
	return round
}

func (p *Player) cutRepeat(words string) (event string, count int) {
	if words == "" || !unicode.IsDigit(rune(words[len(words)-1])) || !strings.ContainsAny(words, "×xX*") {
		return "", 0
	}
	if p.labels == nil {
		p.labels = map[string]bool{}
		for _, t := range p.m.Transitions {
			p.labels[p.key(t.Label)] = true
		}
		for _, name := range p.m.Events {
			p.labels[p.key(name)] = true
		}
	}
	if match := repeat().FindStringSubmatch(words); match != nil && !p.labels[p.key(words)] {
		event = match[1]
		count, _ = strconv.Atoi(match[2])
	}
	return event, count
}

// splitList cuts a list at its commas, semicolons, arrows and line ends, but not inside a guard.
func splitList(text string) []string {
	var items []string
	for _, part := range machine.SplitOutside(text, ",;\n") {
		start := 0
		for _, at := range listArrow().FindAllStringIndex(part, -1) {
			before := part[:at[0]]
			if strings.Count(before, "[")+strings.Count(before, "(") == strings.Count(before, "]")+strings.Count(before, ")") {
				items = append(items, strings.TrimSpace(part[start:at[0]]))
				start = at[1]
			}
		}
		items = append(items, strings.TrimSpace(part[start:]))
	}
	return items
}
