package model

// FactorID is a factor's position in Model.Factors.
type FactorID int32

// ValueID is a value's position in Factor.Values.
type ValueID int16

// RuleID is a rule's position in Model.Rules.
type RuleID int32

// Strength is how many factors a tuple spans: 2 for pairs, 3 for triples.
type Strength int

const (
	// DefaultStrength asks for pairs, or for single values where a model has one factor.
	DefaultStrength Strength = 0
	// MaxStrength is the highest strength that can be asked for by number.
	MaxStrength Strength = 6
	// Exhaustive asks for every valid combination.
	Exhaustive Strength = -1
)

// Model is a set of factors and the rules between them. Once built it is never
// changed, so goroutines may share it; an edit makes a new one.
type Model struct {
	Factors []Factor
	Groups  []Group
	Rules   []Rule
	// CaseSensitive makes names that differ in letter case different names.
	CaseSensitive bool
	// NegativeMark is printed before a negative value; empty means "~".
	NegativeMark string
	// NegativesOnce asks for each negative value in one row, and not beside every other value.
	NegativesOnce bool
}

// Factor is one thing that varies between tests.
type Factor struct {
	Name   string
	Values []Value
	// Order is the factor's own strength, or DefaultStrength.
	Order Strength
	// Result marks an expected result, which the rules derive from the inputs.
	Result bool
	// Helper marks a result that only serves the rules: no suite shows it.
	Helper bool
	Span   Span
}

// IsOutcome reports whether the factor is a result that suites show.
func (f Factor) IsOutcome() bool { return f.Result && !f.Helper }

// Value is one choice for a factor.
type Value struct {
	// Name is the first name, without a negative mark or a weight.
	Name    string
	Aliases []string
	// Negative marks an invalid input; no row holds two.
	Negative bool
	// Weight biases the choices that coverage leaves free; 0 counts as 1.
	Weight int
	Span   Span
}

// Group is a sub-model: factors that are combined at a strength of their own.
type Group struct {
	Factors  []FactorID
	Strength Strength
	Span     Span
}

// OffMark starts each line of a switched-off rule or relation, which PICT then takes for a comment.
const OffMark = "# [off]"

// Rule is a constraint that every row must obey.
type Rule struct {
	// Text is the rule as written.
	Text string
	// Expr is nil where the text has an error.
	Expr Expr
	// Off marks a rule that the user has switched off.
	Off  bool
	Span Span
}

// Active reports whether the rule constrains rows.
func (r Rule) Active() bool { return r.Expr != nil && !r.Off }

// Factor finds a factor by name, as the model compares names.
func (m *Model) Factor(name string) (FactorID, bool) {
	key := m.Key(name)
	for id := range m.Factors {
		if m.Key(m.Factors[id].Name) == key {
			return FactorID(id), true
		}
	}
	return 0, false
}

// FactorNames lists the factors' names in order.
func (m *Model) FactorNames() []string {
	names := make([]string, len(m.Factors))
	for id := range m.Factors {
		names[id] = m.Factors[id].Name
	}
	return names
}

// ValueNames lists the first name of each value in order.
func (f *Factor) ValueNames() []string {
	names := make([]string, len(f.Values))
	for id := range f.Values {
		names[id] = f.Values[id].Name
	}
	return names
}

// Label is a value as a suite shows it: its first name, after the mark if it
// is negative. It is empty for Any and Unknown.
func (m *Model) Label(factor FactorID, value ValueID) string {
	if value < 0 {
		return ""
	}
	v := &m.Factors[factor].Values[value]
	return m.Mark(v) + v.Name
}

// IsNegativeInput reports whether a choice is an invalid input, of which a row may hold one.
func (m *Model) IsNegativeInput(c Choice) bool {
	return !m.Factors[c.Factor].Result && m.Factors[c.Factor].Values[c.Value].Negative
}

// Mark is what a suite shows before a value's name: nothing, unless it is negative.
func (m *Model) Mark(v *Value) string {
	switch {
	case !v.Negative:
		return ""
	case m.NegativeMark == "":
		return "~"
	}
	return m.NegativeMark
}
