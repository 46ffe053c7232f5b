package workflow

import (
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/pict"
)

// Source gives the model as PICT text. Its factors and rules have the lines of the workflow.
func (m *Matrix) Source() (*pict.Source, error) {
	built := &model.Model{}
	var places pict.Places
	for _, k := range m.factors {
		factor, folded := model.Factor{Name: k.name}, map[string]bool{}
		for _, name := range k.names {
			factor.Values, folded[model.Fold(name)] = append(factor.Values, model.Value{Name: name}), true
		}
		built.Factors, places.Factors = append(built.Factors, factor), append(places.Factors, k.at)
		built.CaseSensitive = built.CaseSensitive || len(folded) < len(k.names)
	}
	scope := expr.NewScope(built)
	for _, r := range m.rules() {
		built.Rules = append(built.Rules, model.Rule{Text: scope.PrintRule(r.condition)})
		places.Rules = append(places.Rules, r.at)
	}
	// An empty value in first place is plainly meant.
	for _, factor := range built.Factors {
		slices.SortStableFunc(factor.Values, func(a, b model.Value) int { return min(len(a.Name), 1) - min(len(b.Name), 1) })
	}
	text, err := pict.Format(built)
	if err != nil {
		return nil, fault(model.Span{}, err.Error(), "")
	}
	source := pict.ParseTranslation(fmt.Sprintf("# The matrix of the job %s\n%s", model.Squeezed(m.Job), text), places)
	// Values that a rule could confuse are no mistake of the user's here.
	source.Diagnostics = model.DiagnosticsOf(source.Diagnostics.Err())
	return source, source.Diagnostics.Err()
}

type rule struct {
	condition model.Expr
	at        model.Span
}

// rules allow exactly the workflow's jobs: an entry of exclude spares the jobs
// that include adds, and a value that only include gives stays with its own jobs.
func (m *Matrix) rules() (rules []rule) {
	if len(m.factors) > 0 && m.factors[0].listed == 0 {
		return m.rulesOfListedJobs()
	}
	for _, entry := range m.exclude {
		f := m.filterOf(entry)
		if slices.ContainsFunc(f, func(in model.In) bool { return len(in.Values) == 0 }) {
			continue
		}
		var choices model.Or
		for _, in := range f {
			choices = append(choices, model.Not{Operand: in})
		}
		if spared := m.addedJobs(f.matches, -1); len(spared) > 0 {
			choices = append(choices, spared)
		}
		rules = append(rules, rule{choices, entry.at})
	}
	for f, k := range m.factors {
		for v := k.listed; v < len(k.values) && len(m.factors) > 1; v++ {
			rules = append(rules, m.onlyInItsJobs(model.Choice{Factor: model.FactorID(f), Value: model.ValueID(v)}))
		}
	}
	return rules
}

// rulesOfListedJobs ties each value of the first key to its jobs, which leaves no other job.
func (m *Matrix) rulesOfListedJobs() (rules []rule) {
	for v := 0; v < len(m.factors[0].values) && len(m.factors) > 1; v++ {
		rules = append(rules, m.onlyInItsJobs(model.Choice{Value: model.ValueID(v)}))
	}
	return rules
}

func (m *Matrix) onlyInItsJobs(c model.Choice) rule {
	holds := func(row model.Row) bool { return row[c.Factor] == c.Value }
	first := slices.IndexFunc(m.added, func(job addedJob) bool { return holds(job.row) })
	return rule{model.Or{model.Not{Operand: is(c)}, m.addedJobs(holds, c.Factor)}, m.added[first].entry.at}
}

// addedJobs is the condition that a row is one of the chosen jobs of include. It leaves one factor out.
func (m *Matrix) addedJobs(chosen func(model.Row) bool, except model.FactorID) (jobs model.Or) {
	for i, job := range m.added {
		repeated := slices.ContainsFunc(m.added[:i], func(other addedJob) bool { return slices.Equal(other.row, job.row) })
		if !chosen(job.row) || repeated {
			continue
		}
		var all model.And
		for _, c := range job.row.Tuple() {
			if c.Factor != except {
				all = append(all, is(c))
			}
		}
		jobs = append(jobs, all)
	}
	return jobs
}

func is(c model.Choice) model.In { return model.In{Factor: c.Factor, Values: []model.ValueID{c.Value}} }
