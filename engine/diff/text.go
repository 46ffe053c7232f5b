package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/model"
)

// Section is one kind of change, for people to read.
type Section struct {
	Title string
	// Count may be more than the lines.
	Count int64
	Lines []Line
}

// Line is one change in a section. Tuple is set in a section of tuples.
type Line struct {
	Change
	Tuple model.Tuple
}

// Mark is "+", "-" or "~".
func (k Kind) Mark() string { return map[Kind]string{Added: "+", Removed: "-", Changed: "~"}[k] }

func (c Change) String() string {
	if c.Detail == "" {
		return model.Printable(c.Name)
	}
	return model.Printable(c.Name + " (" + c.Detail + ")")
}

// Sections lists the kinds of change that there are some of.
func (c *Changes) Sections() []Section {
	nouns := strings.ToUpper(c.Noun[:1]) + c.Noun[1:] + "s"
	sections := []Section{
		listSection("Factors", c.Factors), listSection("Values", c.Values),
		listSection("Rules", c.Rules), listSection("Settings", c.Settings),
		listSection("What the rules allow", slices.Concat(
			c.Allowed.change(Added, "now allowed", "the old model forbade it with"),
			c.Forbidden.change(Removed, "now forbidden", "the new model forbids it with"),
			c.OtherResult.change(Changed, "with another expected result", "see"))),
		listSection("Rows", c.Rows), listSection("Rows that became invalid", c.Invalid), listSection("Rows to retest", c.Retest),
		tupleSection(nouns+" that became possible", Added, c.Possible),
		tupleSection(nouns+" that became impossible", Removed, c.Impossible),
		tupleSection(nouns+" that became missing", Removed, c.Missing),
		tupleSection(nouns+" that became covered", Added, c.Covered),
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return s.Count == 0 })
}

func listSection(title string, changes []Change) Section {
	s := Section{Title: title, Count: int64(len(changes))}
	for _, change := range changes {
		s.Lines = append(s.Lines, Line{Change: change})
	}
	return s
}

func tupleSection(title string, kind Kind, tuples Tuples) Section {
	s := Section{Title: title, Count: tuples.Count}
	for _, t := range tuples.Listed {
		s.Lines = append(s.Lines, Line{Change{Kind: kind, Name: t.Text}, t.Tuple})
	}
	return s
}

func (c *Combinations) change(kind Kind, state, because string) []Change {
	if c == nil {
		return nil
	}
	name := fmt.Sprintf("%s %s, such as %s", c.counted(), state, c.Example)
	return []Change{{Kind: kind, Name: name, Detail: because + " " + c.Rule}}
}

func (c *Combinations) counted() string {
	if c.Count == nil {
		return "some combinations"
	}
	return model.Amount(c.Count) + either(c.Count.IsInt64() && c.Count.Int64() == 1, " combination", " combinations")
}

// Summary counts the changes in one line: "1 value added, 4 pairs became impossible, 2 rows added".
func (c *Changes) Summary() string {
	var parts []string
	count := func(n int64, noun, words string) {
		if n > 0 {
			parts = append(parts, model.Plural(n, noun)+" "+words)
		}
	}
	byKind := func(changes []Change, noun, removed string) {
		counts := map[Kind]int64{}
		for _, change := range changes {
			counts[change.Kind]++
		}
		count(counts[Added], noun, "added")
		count(counts[Removed], noun, removed)
		count(counts[Changed], noun, "changed")
	}
	byKind(c.Factors, "factor", "removed")
	byKind(c.Values, "value", "removed")
	byKind(c.Rules, "rule", "removed")
	byKind(c.Settings, "setting", "removed")
	if c.Allowed != nil {
		parts = append(parts, c.Allowed.counted()+" now allowed")
	}
	if c.Forbidden != nil {
		parts = append(parts, c.Forbidden.counted()+" now forbidden")
	}
	if c.OtherResult != nil {
		parts = append(parts, c.OtherResult.counted()+" with another expected result")
	}
	count(c.Possible.Count, c.Noun, "became possible")
	count(c.Impossible.Count, c.Noun, "became impossible")
	count(c.Missing.Count, c.Noun, "became missing")
	count(c.Covered.Count, c.Noun, "became covered")
	byKind(c.Rows, "row", "dropped")
	count(int64(len(c.Invalid)), "row", "became invalid")
	count(int64(len(c.Retest)), "row", "to retest")
	if parts == nil {
		return "no changes"
	}
	return strings.Join(parts, ", ")
}

// Difference is the first way in which the second model allows other tests, in words that follow "the model".
// It is empty if they are equivalent.
func (c *Changes) Difference() string {
	for _, change := range slices.Concat(c.Factors, c.Values) {
		switch {
		case !change.matters:
		case change.Kind == Added:
			return "also has " + change.Name
		case change.Kind == Removed:
			return "lacks " + change.Name
		default:
			return "differs in " + change.String()
		}
	}
	switch {
	case c.Allowed != nil:
		return fmt.Sprintf("allows %s too many, such as %s", c.Allowed.counted(), c.Allowed.Example)
	case c.Forbidden != nil:
		return fmt.Sprintf("forbids %s too many, such as %s", c.Forbidden.counted(), c.Forbidden.Example)
	case c.OtherResult != nil:
		return fmt.Sprintf("expects another result for %s, such as %s", c.OtherResult.counted(), c.OtherResult.Example)
	}
	return ""
}

// Markdown writes the changes for a pull request, with at most so many lines in each section.
// The lines stand in diff blocks, which sites colour by their marks, and in which names are plain text.
func (c *Changes) Markdown(lines int) string {
	var out strings.Builder
	summary := c.Summary()
	fmt.Fprintf(&out, "%s%s.\n", strings.ToUpper(summary[:1]), summary[1:])
	if c.Equivalent && len(c.Factors)+len(c.Values)+len(c.Rules) > 0 {
		out.WriteString("\nThe two models allow the same tests.\n")
	}
	for _, s := range c.Sections() {
		fmt.Fprintf(&out, "\n### %s (%s)\n\n```diff\n", s.Title, humanize.Comma(s.Count))
		shown := s.Lines[:min(len(s.Lines), lines)]
		for _, line := range shown {
			// The mark comes first, so no name can close the block.
			fmt.Fprintf(&out, "%s %s\n", line.Kind.Mark(), line)
		}
		if rest := s.Count - int64(len(shown)); rest > 0 {
			fmt.Fprintf(&out, "  and %s more\n", humanize.Comma(rest))
		}
		out.WriteString("```\n")
	}
	return out.String()
}
