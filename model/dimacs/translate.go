package dimacs

import (
	"cmp"
	"fmt"
	"strconv"

	"pairlab/model"
	"pairlab/model/pict"
)

// helperMark starts a helper's name in the PICT language.
const helperMark = "$$"

// translate makes the model: the features in order, and then the helpers.
func (f *formula) translate() (*pict.Source, error) {
	m, taken := &model.Model{}, map[string]bool{}
	factorOf := make([]model.FactorID, f.variables+1)
	var places pict.Places
	for _, helpers := range []bool{false, true} {
		for variable := 1; variable <= f.variables; variable++ {
			if f.isHelper(variable) != helpers {
				continue
			}
			name := f.nameOf(variable)
			for taken[m.Key(name)] {
				name += "_" + strconv.Itoa(variable)
			}
			taken[m.Key(name)], factorOf[variable] = true, model.FactorID(len(m.Factors))
			values := []model.Value{{Name: "0"}, {Name: "1"}}
			m.Factors = append(m.Factors, model.Factor{Name: name, Values: values, Result: helpers, Helper: helpers})
			places.Factors = append(places.Factors, cmp.Or(f.names[variable].at, f.header))
		}
	}
	off, on := []model.ValueID{0}, []model.ValueID{1}
	for _, c := range f.clauses {
		options := make(model.Or, len(c.literals))
		for i, literal := range c.literals {
			if literal > 0 {
				options[i] = model.In{Factor: factorOf[literal], Values: on}
			} else {
				options[i] = model.In{Factor: factorOf[-literal], Values: off}
			}
		}
		m.Rules, places.Rules = append(m.Rules, model.Rule{Expr: options}), append(places.Rules, c.at)
	}
	text, err := pict.Format(m)
	if err != nil {
		return nil, mistake(f.header, err.Error(), "")
	}
	return pict.ParseTranslation(text, places), nil
}

func (f *formula) isHelper(variable int) bool {
	_, listed := f.features[variable]
	return len(f.features) > 0 && !listed
}

func (f *formula) nameOf(variable int) string {
	name := cmp.Or(f.names[variable].name, fmt.Sprint("x", variable))
	if f.isHelper(variable) {
		return helperMark + name
	}
	return name
}
