package factors

import (
	"maps"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// scene is what the views share.
type scene struct {
	shell *workbench.Shell
	doc   *factordoc.Document
	// mapShape is what emptyMap returns.
	mapShape pairMap
	// views has every view by the name of its tab.
	views map[string]view
	// The first four panes have cursors that the others follow and move.
	factors     *factorsView
	values      *valuesView
	constraints *constraintsView
	suite       *suiteView

	// hideErrors is set while a prompt edits a model that had no error when it opened.
	hideErrors bool

	spot    spotlight
	filter  filter
	summary liveSummary
	// edits says what the last edit did.
	edits editNews
	// shortened has the names of the models on screen: the one as it is written, and the last one without errors.
	shortened map[*model.Model]*widget.Names
	// marks names the factors that the user has marked as risky.
	marks map[string]bool
	// played is how many rows a replay has reached; the rest are dimmed. With 0 none is.
	played int
}

// settled is the coverage at a strength if it is exact and up to date, and else nil.
func (s *scene) settled(t model.Strength) *factordoc.Coverage {
	if c := s.doc.Coverage(t); c != nil && c.Audit != nil && c.Current {
		return c
	}
	return nil
}

// hintUntilShown fills a view that has nothing to draw. With a suite, that is because its figures are on their way.
func (s *scene) hintUntilShown(c widget.Canvas, hint string) {
	if s.doc.Size() > 0 && len(engine.Inputs(s.doc.Model())) > 1 && s.doc.Failure() == nil {
		hint = "Working it out" + theme.GlyphBusy
	}
	c.Hint(hint)
}

func (s *scene) standing() workbench.Standing {
	uncompiled := s.doc.Failure() != nil && s.doc.Problem() == nil
	return workbench.StandingOf(s.doc.OutOfDate() || uncompiled, s.doc.ByHand())
}

func (s *scene) factorName(f model.FactorID) string { return s.doc.Source().Model.Factors[f].Name }

func (s *scene) namesOf(factors []model.FactorID) string {
	names := make([]string, len(factors))
	for i, f := range factors {
		names[i] = s.factorName(f)
	}
	return strings.Join(names, ", ")
}

func (s *scene) marked() []model.FactorID { return s.markedIn(s.doc.Source().Model) }

// markedIn lists the marked factors of a model, in order.
func (s *scene) markedIn(m *model.Model) []model.FactorID {
	var marked []model.FactorID
	for f := range m.Factors {
		if len(s.marks) > 0 && s.marks[m.Factors[f].Name] {
			marked = append(marked, model.FactorID(f))
		}
	}
	return marked
}

func (s *scene) needModel() string {
	if len(s.doc.Source().Model.Factors) == 0 {
		return "the model has no factor yet; in pane 1, a adds one"
	}
	return ""
}

// needValidModel guards what asks the engine about rows, which needs a model without errors.
func (s *scene) needValidModel() string {
	if s.doc.OutOfDate() {
		return "the model has an error; ! lists it"
	}
	return s.needModel()
}

func (s *scene) needFactor() string {
	return workbench.Unless(s.factors.Factor, "no factor is selected; in pane 1, a adds one")()
}

func (s *scene) needRow() string { return workbench.Unless(s.suite.Row, "the suite has no row yet")() }

func (s *scene) needGaps() string {
	if why := s.needValidModel(); why != "" {
		return why
	}
	goal := s.doc.Coverage(s.doc.Strength())
	if !s.doc.ByHand() && s.budget() == 0 || goal != nil && goal.Current && goal.Missing == 0 && len(goal.Partial) == 0 {
		return "there are no gaps to fill"
	}
	return ""
}

// gapMark counts the missing tuples that hold a value or, given Any, a factor.
func (s *scene) gapMark(f model.FactorID, v model.ValueID, inWords bool) widget.Text {
	goal := s.doc.Coverage(s.doc.Strength())
	if goal == nil || goal.Model != s.doc.Source().Model || goal.MissingWith(f, v) == 0 {
		return nil
	}
	if inWords {
		return widget.S(theme.Bad, count(goal.MissingWith(f, v))+" missing")
	}
	return widget.S(theme.Bad, theme.GlyphMissing+count(goal.MissingWith(f, v)))
}

// requiredStrength is the width of every tuple that the suite must cover, or
// DefaultStrength where sub-models or orders mix several widths.
func requiredStrength(doc *factordoc.Document) model.Strength {
	m := doc.Model()
	if len(m.Groups) > 0 || slices.ContainsFunc(m.Factors, func(f model.Factor) bool { return f.Order != model.DefaultStrength }) {
		return model.DefaultStrength
	}
	return doc.Strength()
}

// pairNoun names what Coverage(2) counts: pairs, or at strength 2 whatever mix the model asks for.
func pairNoun(doc *factordoc.Document) string {
	if doc.Strength() == 2 {
		return tupleNoun(requiredStrength(doc))
	}
	return tupleNoun(2)
}

// tupleNoun names a tuple of a strength: value, pair, triple, 4-tuple; or of mixed strengths.
func tupleNoun(t model.Strength) string {
	if t == model.DefaultStrength {
		return "tuple"
	}
	return engine.Noun(t)
}

// names shortens the names of a model's factors and values, so that they stay distinct.
func (s *scene) names(m *model.Model) *widget.Names {
	if s.shortened[m] != nil {
		return s.shortened[m]
	}
	var all []string
	for f, factor := range m.Factors {
		all = append(all, factor.Name)
		for v, value := range factor.Values {
			all = append(append(all, m.Label(model.FactorID(f), model.ValueID(v))), value.Aliases...)
		}
	}
	maps.DeleteFunc(s.shortened, func(old *model.Model, _ *widget.Names) bool {
		return old != s.doc.Model() && old != s.doc.Source().Model
	})
	s.shortened[m] = widget.NewNames(all)
	return s.shortened[m]
}

// cardRow is the row under the suite's cursor, which other panes show whole unless the user is working on the model.
func (s *scene) cardRow() (row int, ok bool) {
	if s.onModel() {
		return 0, false
	}
	return s.suite.Row()
}

// onModel reports whether the focus is in one of the three panes of the model.
func (s *scene) onModel() bool {
	return slices.Contains([]string{factorsTab, valuesTab, constraintsTab}, s.shell.Focused())
}

// listedFactors counts the factors that the panes show: all but the helpers at the end, which only serve the rules.
func listedFactors(m *model.Model) int {
	n := len(m.Factors)
	for n > 0 && m.Factors[n-1].Helper {
		n--
	}
	return n
}
