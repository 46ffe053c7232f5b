package pict

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// largestCount caps a weight or an order, so that sums of them cannot overflow.
const largestCount = 1_000_000

// resultMark starts the name of an expected result.
const resultMark = "$"

// helperMark starts the name of a helper, under the setting /helpers.
const helperMark = "$$"

func (r *reader) readFactor(line stretch) {
	colon, ok := r.findColon(line)
	if !ok {
		return
	}
	if len(r.factors)-r.helpers == MaxFactors {
		r.exceed(line, model.Plural(MaxFactors, "factor"))
		return
	}
	parts := factorLine{colon: colon, head: stretch{line.start, colon}.trimmed(r.Text)}
	factor := model.Factor{Span: r.span(line)}
	parts.name, factor.Order = r.splitOrder(parts.head)
	factor.Name = r.options.decode(parts.name.in(r.Text))
	factor.Result = strings.HasPrefix(parts.name.in(r.Text), resultMark)
	if factor.Helper = r.options.helpers && strings.HasPrefix(parts.name.in(r.Text), helperMark); factor.Helper {
		r.helpers++
	}
	if !r.readValues(stretch{colon + 1, line.end}, &factor, &parts) {
		return
	}
	if !slices.ContainsFunc(factor.Values, func(v model.Value) bool { return !v.Negative }) {
		r.fail(line, CodeFactor, "every value of "+factor.Name+" is negative", "add one without "+string(r.options.NegativeMark))
	}
	key := r.Model.Key(factor.Name)
	if earlier, taken := r.named[key]; taken {
		r.fail(parts.name, CodeDuplicate,
			fmt.Sprintf("there is already a factor named %s, on line %d", factor.Name, r.Model.Factors[earlier].Span.Line),
			"rename one, or join their values")
	} else {
		r.named[key] = model.FactorID(len(r.factors))
	}
	r.Model.Factors = append(r.Model.Factors, factor)
	r.factors = append(r.factors, parts)
}

// findColon finds the end of a factor's name: a colon, or failing that the first separator.
func (r *reader) findColon(line stretch) (int, bool) {
	text := line.in(r.Text)
	if r.loneReturn(line) {
		return 0, false
	}
	at := strings.IndexByte(text, ':')
	if at < 0 {
		at = strings.IndexByte(text, r.options.Separator)
	}
	if at >= 0 {
		return line.start + at, true
	}
	fault := model.Diagnostic{
		Severity: model.Error, Code: CodeFactor,
		Problem: "this line is not a factor, as it has no colon", Remedy: "write Name: value, value, or start a comment with #",
	}
	switch {
	case strings.HasSuffix(text, ";") && strings.Contains(text, "["):
		fault.Problem, fault.Remedy = "this line is neither a factor nor a rule", "start a rule with IF, NOT or a factor in brackets"
	case strings.Contains(text, fullWidthColon):
		fault.Problem, fault.Remedy = "the full-width "+fullWidthColon+" does not end a factor's name", "write : instead"
		fault.Fix = r.narrowed(text)
	}
	r.report(line, fault)
	return 0, false
}

// splitOrder reads "Name @ n".
func (r *reader) splitOrder(head stretch) (stretch, model.Strength) {
	name, after, found := strings.Cut(head.in(r.Text), "@")
	if !found {
		return head, model.DefaultStrength
	}
	order, ok := parseCount(after)
	if !ok {
		return head, model.DefaultStrength
	}
	return stretch{head.start, head.start + len(name)}.trimmed(r.Text), model.Strength(order)
}

// parseCount reads a weight or an order as PICT does, dropping any fraction.
func parseCount(text string) (int, bool) {
	number, ok := expr.ParseFloat(trim(text))
	if !ok || !(number >= 0) {
		return 0, false
	}
	return int(min(number, largestCount)), true
}

func (r *reader) readValues(list stretch, factor *model.Factor, parts *factorLine) bool {
	id := model.FactorID(len(r.factors))
	size := min(strings.Count(list.in(r.Text), string(r.options.Separator))+1, MaxValues)
	factor.Values, parts.items, parts.origins = make([]model.Value, 0, size), make([]item, 0, size), make([]origin, 0, size)
	for at := range list.split(r.Text, r.options.Separator) {
		entry := item{stretch: at, reuses: r.reused(at.in(r.Text)), first: model.ValueID(len(factor.Values))}
		if entry.reuses == noFactor {
			factor.Values = append(factor.Values, r.options.parseValue(at.in(r.Text)))
			parts.origins = append(parts.origins, origin{id, int32(len(parts.items))})
		} else {
			factor.Values = append(factor.Values, r.Model.Factors[entry.reuses].Values...)
			parts.origins = append(parts.origins, r.factors[entry.reuses].origins...)
		}
		span := r.span(at)
		for v := int(entry.first); v < len(factor.Values); v++ {
			factor.Values[v].Span = span
		}
		parts.items = append(parts.items, entry)
		if len(factor.Values) > MaxValues {
			r.exceed(at, model.Plural(MaxValues, "value")+" in one factor")
			return false
		}
	}
	if r.values += len(factor.Values); r.values > MaxTotalValues {
		r.exceed(list, model.Plural(MaxTotalValues, "value"))
	}
	return !r.stopped
}

// reused finds the earlier factor that "<Name>" stands for.
func (r *reader) reused(text string) model.FactorID {
	if name, ok := reuseName(text); ok {
		if id, ok := r.named[r.Model.Key(r.options.decode(name))]; ok {
			return id
		}
	}
	return noFactor
}

func reuseName(text string) (string, bool) {
	name, opened := strings.CutPrefix(text, "<")
	name, closed := strings.CutSuffix(name, ">")
	return name, opened && closed
}

// parseValue reads "~name | alias (weight)".
func (o Options) parseValue(text string) model.Value {
	var value model.Value
	if open := strings.LastIndexByte(text, '('); open >= 0 && strings.HasSuffix(text, ")") {
		if weight, ok := parseCount(text[open+1 : len(text)-1]); ok && weight >= 1 {
			value.Weight, text = weight, text[:open]
		}
	}
	text = trim(text)
	if bar := strings.IndexByte(text, o.AliasSeparator); bar >= 0 {
		for alias := range (stretch{bar + 1, len(text)}).split(text, o.AliasSeparator) {
			value.Aliases = append(value.Aliases, o.decode(alias.in(text)))
		}
		text = text[:bar]
	}
	if value.Negative = text != "" && text[0] == o.NegativeMark; value.Negative {
		text = text[1:]
	}
	value.Name = o.decode(trim(text))
	return value
}
