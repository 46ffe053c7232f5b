package pict

import (
	"fmt"
	"strings"

	"pairlab/model"
)

// opensGroup also takes a line whose closing brace is missing, unless it could be a factor.
func opensGroup(line string) bool {
	return line[0] == '{' && (strings.Contains(line, "}") || !strings.Contains(line, ":"))
}

func (r *reader) readGroup(line stretch) {
	names, after, closed := strings.Cut(line.in(r.Text)[len("{"):], "}")
	inside := stretch{line.start + len("{"), line.start + len("{") + len(names)}
	group := model.Group{Span: r.span(line)}
	var members []member
	if trim(names) == "" {
		r.fail(line, CodeGroup, "this sub-model is empty", "name its factors, as in { A, B, C } @ 2")
	} else {
		members = r.members(inside)
	}
	if !closed {
		r.fail(line, CodeGroup, "this sub-model has no closing }", "add one after its last factor")
	}
	var known bool
	if group.Factors, known = r.groupFactors(members); !known && r.options.Compatible {
		return
	}
	if after = trim(after); after != "" {
		order, ok := parseCount(strings.TrimPrefix(after, "@"))
		switch {
		case !ok || order < 1 || after[0] != '@':
			r.fail(
				stretch{line.end - len(after), line.end},
				CodeGroup,
				"only @ and a strength of 1 or more may follow a sub-model",
				"write it as { A, B, C } @ 2",
			)
		case order > len(group.Factors) && known:
			r.fail(
				line,
				CodeGroup,
				fmt.Sprintf("this sub-model has %s, too few for strength %d", model.Plural(len(group.Factors), "factor"), order),
				"lower the strength or add factors",
			)
		default:
			group.Strength = model.Strength(order)
		}
	}
	r.Model.Groups = append(r.Model.Groups, group)
	r.groups = append(r.groups, members)
}

// members splits a sub-model's names on commas or, if that finds fewer, on the model's separator.
func (r *reader) members(inside stretch) []member {
	split := func(separator byte) (members []member, found int) {
		for name := range inside.trimmed(r.Text).split(r.Text, separator) {
			id, ok := r.named[r.Model.Key(r.options.decode(name.in(r.Text)))]
			if ok {
				found++
			} else {
				id = noFactor
			}
			members = append(members, member{name, id})
		}
		return members, found
	}
	members, found := split(',')
	if found < len(members) {
		if others, more := split(r.options.Separator); more > found {
			return others
		}
	}
	return members
}

// groupFactors lists the distinct factors among members, and reports whether all are known.
func (r *reader) groupFactors(members []member) (factors []model.FactorID, known bool) {
	seen := map[model.FactorID]bool{}
	known = true
	for _, m := range members {
		switch {
		case m.factor == noFactor:
			r.unknownMember(m)
			known = false
		case seen[m.factor]:
			r.report(m.stretch, model.Diagnostic{
				Severity: model.Warning, Code: CodeGroup,
				Problem: m.in(r.Text) + " is named twice in this sub-model", Remedy: "remove one",
			})
		default:
			seen[m.factor] = true
			factors = append(factors, m.factor)
		}
	}
	return factors, known
}

func (r *reader) unknownMember(m member) {
	// Each suggestion reads every factor's name, so only the first few faults get one.
	const mostSuggestions = 20
	fault := model.Diagnostic{Severity: model.Error, Code: CodeGroup, Problem: fmt.Sprintf("no factor is named %q", m.in(r.Text))}
	if r.options.Compatible {
		fault.Severity = model.Warning
		fault.Problem += ", so the whole sub-model is ignored"
	}
	fault.Remedy = "add it, or correct the name"
	if len(r.Diagnostics) < mostSuggestions {
		if nearest, near := model.Nearest(m.in(r.Text), r.Model.FactorNames()); near {
			fault.Fix, fault.Remedy = nearest, "did you mean "+nearest+"?"
		}
	}
	r.report(m.stretch, fault)
}
