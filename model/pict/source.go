package pict

import (
	"sync"

	"pairlab/model"
	"pairlab/model/expr"
)

// The codes of the diagnostics about a model's file, factors and sub-models.
// Those about its rules are in package expr.
const (
	CodeNoFactors model.Code = "no-factors"
	CodeFactor    model.Code = "factor"
	CodeDuplicate model.Code = "duplicate-name"
	CodeGroup     model.Code = "sub-model"
	CodeSettings  model.Code = "settings"
	CodeLimit     model.Code = "limit"
	CodeSlip      model.Code = "slip"
	// CodeWeight is the warning that is as likely to be meant: a weight on only some values.
	CodeWeight model.Code = "weight"
	// CodeRange is a range, such as 17..99, that stands as one value.
	CodeRange model.Code = "range"
)

var ruleCodes = [...]model.Code{
	expr.CodeSyntax, expr.CodeUnknownFactor, expr.CodeUnknownValue, expr.CodeTypeMismatch, expr.CodeEqualNumbers, expr.CodeTooLarge,
}

// Source is a model's text and what it means. Nothing in it may be changed.
type Source struct {
	Text string
	// Model is as much as could be read. It is sound only if Diagnostics holds no error.
	Model       *model.Model
	Diagnostics model.Diagnostics
	// Comments leaves out switched-off rules and the settings line.
	Comments []Comment

	// given is what the caller asked for; options adds the settings line and the defaults.
	given, options Options
	settings       []stretch
	scope          *expr.Scope
	// factors, groups and trees run parallel to the model's factors, groups and rules.
	factors []factorLine
	groups  [][]member
	trees   []*expr.Node
	// unmarked is Text with spaces for the marks of switched-off rules.
	unmarked string
	// translated marks a text that a program wrote, and stopped one that was not read to its end.
	translated, stopped bool

	indexOnce sync.Once
	index     ruleIndex
}

// Comment is a line that starts with #.
type Comment struct {
	// Text is what follows the #, trimmed.
	Text string
	Span model.Span
}

// factorLine says where the parts of a factor's line are.
type factorLine struct {
	// head is all before the colon: the name, and perhaps an order.
	head, name stretch
	// colon is the offset of the character that ends the head.
	colon int
	items []item
	// origins gives, for each value, the item that spells it out.
	origins []origin
}

// item is one entry of a value list.
type item struct {
	stretch
	// reuses is the factor that the item stands for, or noFactor.
	reuses model.FactorID
	// first is the first value that the item gives.
	first model.ValueID
}

type origin struct {
	factor model.FactorID
	item   int32
}

// member is a name in a sub-model; factor is noFactor if it is unknown.
type member struct {
	stretch
	factor model.FactorID
}

const noFactor model.FactorID = -1

// WithText reads another text with the same options.
func (s *Source) WithText(text string) *Source { return Parse(text, s.given) }

// FactorLine is a factor's line as it is written.
func (s *Source) FactorLine(f model.FactorID) string {
	return stretchOf(s.Model.Factors[f].Span).in(s.Text)
}

// ValueText is a value as it is written, with its mark, aliases and weight.
func (s *Source) ValueText(f model.FactorID, v model.ValueID) string {
	return s.item(s.factors[f].origins[v]).in(s.Text)
}

// ReusedFrom names the factor whose line spells the value out, if that is another one.
func (s *Source) ReusedFrom(f model.FactorID, v model.ValueID) (model.FactorID, bool) {
	from := s.factors[f].origins[v].factor
	return from, from != f
}

// GroupText is a sub-model's line as it is written.
func (s *Source) GroupText(i int) string { return stretchOf(s.Model.Groups[i].Span).in(s.Text) }

func (s *Source) item(o origin) item { return s.factors[o.factor].items[o.item] }
