package table

import (
	"fmt"
	"slices"
	"strings"

	cucumber "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"pairlab/model"
	"pairlab/model/file"
)

// examples is one Examples block, with the scenario that it belongs to.
type examples struct {
	*messages.Examples
	scenario *messages.Scenario
}

// brokenFeature words Cucumber's first error, whose place counts the lines that were put before the text.
func brokenFeature(err error, content string, added int) error {
	_, first, _ := strings.Cut(err.Error(), "\n")
	var line int
	_, _ = fmt.Sscanf(first, "(%d:", &line) // with no place, the error is the whole file's
	line, lines := max(line-added, 0), strings.Split(content, "\n")
	switch {
	case strings.Contains(first, "inconsistent cell count"):
		return fault(line, "this row does not have as many cells as the header", "start and end each cell with |")
	case strings.Contains(first, "unexpected end of file"):
		return fault(0, "the feature ends too soon", `close each """, and put a scenario below each @tag`)
	case line > 0 && line <= len(lines) && strings.Contains(lines[line-1], "\u00a0"):
		return fault(line, "this line has a no-break space, which Cucumber cannot read here", "type a plain space")
	}
	return fault(line, "Cucumber cannot read this line", "start it with a keyword such as Feature:, Scenario Outline: or Given")
}

// readGherkin takes the Examples table whose header has the most wanted names.
func readGherkin(text file.Text, w wanted) (*Sheet, error) {
	if tooWide(text.Content, '|') {
		return nil, tooLarge()
	}
	content := text.Content
	if !strings.HasSuffix(content, "\n") {
		content += newFrame(text, 0, 0).newline()
		text.Content = content
	}
	// A table that was written alone needs a feature around it to be parsed.
	lead := ""
	if strings.HasPrefix(strings.TrimSpace(content), strings.TrimSpace(examplesLine)) {
		lead = "Feature:\nScenario Outline:\n"
	}
	document, err := cucumber.ParseGherkinDocument(strings.NewReader(lead+content), func() string { return "" })
	if err != nil {
		return nil, brokenFeature(err, content, strings.Count(lead, "\n"))
	}
	lineOf := func(at *messages.Location) int { return int(at.Line) - strings.Count(lead, "\n") }
	found := examplesIn(document.Feature)
	if len(found) == 0 {
		return nil, fault(0, "the feature has no Examples table", "add a Scenario Outline with an Examples: line")
	}
	fit := func(e examples) int { return max(w.matches(cellsOf(e.TableHeader)), w.matches(e.placeholders())) }
	slices.SortStableFunc(found, func(a, b examples) int { return fit(b) - fit(a) })
	best := found[0]
	g := gherkin{titles: cellsOf(best.TableHeader), model: w.model}
	if len(found) > 1 && fit(found[1]) == fit(best) {
		g.twin = lineOf(found[1].Location)
	}
	g.used = slices.DeleteFunc(best.placeholders(), func(name string) bool { return !slices.Contains(g.titles, name) })
	t := model.Table{Header: slices.Clone(g.titles)}
	// Steps say <price> for the outcome $price.
	for _, outcome := range w.outcomes() {
		bare := slices.IndexFunc(t.Header, func(title string) bool { return titleKey("$"+title) == titleKey(outcome) })
		if bare >= 0 && t.Column(outcome) < 0 && !w.titles[titleKey(t.Header[bare])] {
			t.Header[bare] = outcome
		}
	}
	if best.TableHeader == nil {
		g.titles = best.placeholders()
	}
	for _, row := range best.TableBody {
		t.Rows, t.Lines = append(t.Rows, cellsOf(row)), append(t.Lines, lineOf(row.Location))
	}
	first := lineOf(best.Location) + 1
	last, indentOf := first-1, first-1
	if best.TableHeader != nil {
		first = lineOf(best.TableHeader.Location)
		last, indentOf = slices.Max(append([]int{first}, t.Lines...)), first
	}
	start, end := lineStart(content, first), lineStart(content, last+1)
	rest := content[lineStart(content, indentOf):]
	if g.indent = rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]; best.TableHeader == nil {
		g.indent += "  "
	}
	for line := range strings.Lines(content[start:end]) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			g.comments += line
		}
	}
	g.frame = newFrame(text, start, end)
	return &Sheet{Table: t, Format: Gherkin, style: g}, nil
}

func examplesIn(feature *messages.Feature) (found []examples) {
	if feature == nil {
		return nil
	}
	add := func(scenario *messages.Scenario) {
		for i := 0; scenario != nil && i < len(scenario.Examples); i++ {
			found = append(found, examples{scenario.Examples[i], scenario})
		}
	}
	for _, child := range feature.Children {
		add(child.Scenario)
		for i := 0; child.Rule != nil && i < len(child.Rule.Children); i++ {
			add(child.Rule.Children[i].Scenario)
		}
	}
	return found
}

func cellsOf(row *messages.TableRow) (cells []string) {
	for i := 0; row != nil && i < len(row.Cells); i++ {
		cells = append(cells, row.Cells[i].Value)
	}
	return cells
}

// placeholders lists each <name> in the scenario's title and steps.
func (e examples) placeholders() (names []string) {
	texts := []string{e.scenario.Name}
	for _, step := range e.scenario.Steps {
		if texts = append(texts, step.Text); step.DocString != nil {
			texts = append(texts, step.DocString.Content)
		}
		for i := 0; step.DataTable != nil && i < len(step.DataTable.Rows); i++ {
			texts = append(texts, cellsOf(step.DataTable.Rows[i])...)
		}
	}
	for _, text := range texts {
		for _, opened := range strings.Split(text, "<")[1:] {
			if name, _, closed := strings.Cut(opened, ">"); closed {
				names = append(names, name)
			}
		}
	}
	return names
}
