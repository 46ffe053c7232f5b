package verdict

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/theme"
)

// Glyph is the mark of a verdict on the program.
func Glyph(v metamorphic.Verdict) string {
	return map[metamorphic.Verdict]string{
		metamorphic.Passed: theme.GlyphPassed, metamorphic.Failed: theme.GlyphMissing,
		metamorphic.NotExercised: theme.GlyphUnknown, metamorphic.Errored: theme.GlyphWarning,
	}[v]
}

// Kill is a cell of the table of mutants.
func Kill(r metamorphic.Result) string {
	switch r.Verdict() {
	case metamorphic.Failed:
		return fmt.Sprintf("%s %d/%d", theme.GlyphCovered, r.Failed, r.Tried())
	case metamorphic.Errored:
		return theme.GlyphWarning + " error"
	}
	return theme.GlyphImpossible
}

// KillLegend explains the cells.
const KillLegend = theme.GlyphCovered + " kills it (failed/tried); " + theme.GlyphImpossible + " does not"

// Unit is what a check's counts are of.
func Unit(check *relation.Check) string {
	if check.IsAnchor() {
		return "case"
	}
	return "pair"
}

// Tally words a result's counts.
func Tally(r metamorphic.Result) string {
	text := model.Plural(r.Tried(), Unit(r.Check)) + " tried"
	if r.Failed > 0 {
		text += fmt.Sprintf(", %d failed", r.Failed)
	}
	if r.Errors > 0 {
		text += ", " + model.Plural(r.Errors, "error")
	}
	if r.Skipped() > 0 {
		text += fmt.Sprintf(", %d skipped (%s)", r.Skipped(), skips(r))
	}
	return text
}

func skips(r metamorphic.Result) string {
	var reasons []string
	for _, skip := range []struct {
		count  int
		reason string
	}{{r.Unmet, "precondition not met"}, {r.Unchanged, "input unchanged"}, {r.Forbidden,
		"against the model's rules"}, {r.Abandoned, "given up after timeouts"}} {
		if skip.count == r.Skipped() {
			return skip.reason
		} else if skip.count > 0 {
			reasons = append(reasons, fmt.Sprintf("%d %s", skip.count, skip.reason))
		}
	}
	return strings.Join(reasons, ", ")
}

// WhyIdle says why a check was not exercised, and what to do about it.
func WhyIdle(r metamorphic.Result) string {
	switch r.Skipped() {
	case 0:
		return "no case has anything that it could change; add one that has"
	case r.Unmet:
		return "its precondition was never true; add a case that meets it, or loosen it"
	case r.Unchanged:
		return "its change never altered what the program is given"
	}
	return "every pair was skipped; add a case that it can change"
}

// FateOf words what became of a mutant.
func FateOf(m metamorphic.MutantResult) string {
	switch m.Fate() {
	case metamorphic.Killed:
		return "killed by " + strings.Join(m.KilledBy(), ", ")
	case metamorphic.Survived:
		return "survived: no check notices its bug; add a relation, an anchor or a case"
	case metamorphic.NotJudged:
		return "not judged: the program itself must pass first"
	}
	return "not killed, since an error does not count: " + Smallest(m.Results).Why
}

// Smallest is the smallest counterexample among results or, failing that, the first error; nil if there is neither.
func Smallest(results []metamorphic.Result) *metamorphic.Example {
	var best *metamorphic.Result
	for i, r := range results {
		if r.Example != nil && (best == nil ||
			r.Failed > 0 && (best.Failed == 0 || r.Example.Old.Rows() < best.Example.Old.Rows())) {
			best = &results[i]
		}
	}
	if best == nil {
		return nil
	}
	return best.Example
}

// Shape words the size of a family of cases.
func Shape(f metamorphic.Family) string {
	least, most := f.Sizes()
	switch {
	case f.Cases[0].Table == nil:
		return model.Plural(len(f.Cases), "case")
	case len(f.Cases) == 1:
		return model.Plural(most, "row")
	case least == most:
		return model.Plural(len(f.Cases), "table") + " of " + model.Plural(most, "row")
	}
	return fmt.Sprintf("%s of %d to %s", model.Plural(len(f.Cases), "table"), least, model.Plural(most, "row"))
}

// Values words the values that a setting or column takes: all of a few, or the start of many.
func Values(use metamorphic.Use) string {
	const most = 8
	if len(use.Values) <= most {
		return strings.Join(use.Values, ", ")
	}
	return strings.Join(use.Values[:most/2], ", ") + ", … (" + model.Plural(len(use.Values), "value") + ")"
}

// Summary gives the report's figures in one line.
func Summary(r *metamorphic.Report) string {
	share := func(part, whole int, noun string) string {
		return fmt.Sprintf("%d of %s", part, model.Plural(whole, noun))
	}
	var parts []string
	for _, kind := range []relation.Kind{relation.RelationKind, relation.AnchorKind} {
		if r.CountKind(kind) > 0 {
			parts = append(parts, share(r.CountKind(kind, metamorphic.Passed), r.CountKind(kind),
				strings.ToLower(string(kind)))+" passed")
		}
	}
	if idle := r.Count(metamorphic.NotExercised); idle > 0 {
		parts = append(parts, fmt.Sprintf("%d not exercised", idle))
	}
	if unjudged := r.CountMutants(metamorphic.NotJudged); unjudged > 0 {
		parts = append(parts, model.Plural(unjudged, "mutant")+" not judged")
	} else if len(r.Mutants) > 0 {
		parts = append(parts, share(r.CountMutants(metamorphic.Killed), len(r.Mutants), "mutant")+" killed")
	}
	return strings.Join(parts, ", ")
}

// Runs words how often programs were started.
func Runs(r *metamorphic.Report) string {
	return fmt.Sprintf("%s, %d of them to check that the program is stable", model.Plural(r.Runs, "run"), r.Repeats)
}

// Subject names a counterexample's check, and its mutant if it has one.
func Subject(e *metamorphic.Example) string {
	if e.Mutant == "" {
		return e.Check.Title()
	}
	return e.Check.Title() + ", on the mutant " + e.Mutant
}

// Origin says where a counterexample came from, and how far it has shrunk.
func Origin(e *metamorphic.Example) string {
	switch from := "the case " + e.Case.Name; {
	case e.Old.Rows() < e.Case.Rows():
		return fmt.Sprintf("%s, shrunk from %d of %s", model.Plural(e.Old.Rows(), "row"), e.Case.Rows(), from)
	case !slices.Equal(e.Old.Settings, e.Case.Settings):
		return "simplified from " + from
	case e.Old.Table != nil:
		return model.Plural(e.Old.Rows(), "row") + ", " + from
	default:
		return from
	}
}

// OneLine is a statement without its line breaks.
func OneLine(s *relation.Statement) string {
	var lines []string
	for line := range strings.Lines(s.Text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// Body is a check without the words that its title repeats.
func Body(s *relation.Statement) string {
	text := OneLine(s)
	if _, rest, found := strings.Cut(text[min(len(s.Kind), len(text)):], s.Name); found {
		return strings.TrimPrefix(strings.Trim(rest, ":; "), "THEN ")
	}
	return text
}
