package workflow

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

const (
	// MaxJobs is the most jobs that GitHub makes of one matrix.
	MaxJobs = 256
	// MaxCombinations is far above MaxJobs, so that a matrix which is too large for GitHub can be made smaller.
	MaxCombinations = 100_000
	maxEntries      = 1000
	maxKeys         = 200
)

// NotSet is the value of a key that a job does not have.
const NotSet = "(not set)"

// Matrix is one job's matrix, with the jobs that GitHub makes of it.
type Matrix struct {
	// Job is the name of the workflow's job.
	Job      string
	Warnings model.Diagnostics

	// factors are the matrix's lists or, if it has none, the keys of include. extras are the other keys of include.
	factors, extras  []*key
	include, exclude []value
	// combinations are the jobs that the lists give, less those excluded. added are the jobs that only include gives.
	combinations []model.Row
	added        []addedJob
	// extensions are the entries of include that add keys to combinations.
	extensions []extension
}

// key is one key of the matrix, and each value that it takes.
type key struct {
	name   string
	at     model.Span
	values []value
	// names has each value's name in the model.
	names []string
	// listed counts the values that the key's own list gives. They come first.
	listed int
}

type addedJob struct {
	row   model.Row
	entry value
}

type extension struct {
	filter filter
	entry  value
}

// id finds a value, and adds it if it is new. The zero value stands for NotSet.
func (k *key) id(v value) model.ValueID {
	at := slices.IndexFunc(k.values, func(other value) bool { return other.kind == v.kind && other.text == v.text })
	if at >= 0 {
		return model.ValueID(at)
	}
	name := v.text
	if v.kind == "" {
		name = NotSet
	}
	for slices.Contains(k.names, name) {
		name += " as " + string(v.kind)
	}
	k.values, k.names = append(k.values, v), append(k.names, name)
	return model.ValueID(len(k.values) - 1)
}

func (m *Matrix) addList(name string, list value) {
	k := &key{name: name, at: list.at}
	for _, v := range list.items[:min(len(list.items), maxEntries+1)] {
		if before := len(k.values); int(k.id(v)) < before {
			m.Warnings = append(m.Warnings,
				warning(v.at, fmt.Sprintf("%s lists %s twice, so GitHub runs its jobs twice", name, v.text), "remove one"))
		}
	}
	k.listed = len(k.values)
	m.factors = append(m.factors, k)
}

func keyNamed(keys []*key, name string) int {
	return slices.IndexFunc(keys, func(k *key) bool { return strings.EqualFold(k.name, name) })
}

// filter holds, for each factor that an entry names, the listed values that match it.
type filter []model.In

func (m *Matrix) filterOf(entry value) (f filter) {
	for id, k := range m.factors {
		pattern, named := entry.member(k.name)
		if !named {
			continue
		}
		in := model.In{Factor: model.FactorID(id)}
		for v := range k.listed {
			if k.values[v].matches(pattern) {
				in.Values = append(in.Values, model.ValueID(v))
			}
		}
		f = append(f, in)
	}
	return f
}

func (f filter) matches(row model.Row) bool {
	return !slices.ContainsFunc(f, func(in model.In) bool { return !slices.Contains(in.Values, row[in.Factor]) })
}

// expand works out the jobs as GitHub does: every combination, less exclude, and then include.
func (m *Matrix) expand(at model.Span) error {
	if len(m.include) > maxEntries || len(m.exclude) > maxEntries {
		return fault(at, fmt.Sprintf("include or exclude has more than %s", model.Plural(maxEntries, "item")),
			"write the matrix as a model")
	}
	if err := m.combine(at); err != nil {
		return err
	}
	hasLists := len(m.factors) > 0
	for _, entry := range m.include {
		for i, name := range entry.keys {
			keys := &m.extras
			if !hasLists {
				keys = &m.factors
			}
			if keyNamed(m.factors, name) < 0 && keyNamed(*keys, name) < 0 {
				*keys = append(*keys, &key{name: name, at: entry.items[i].at})
			}
			if extra := keyNamed(m.extras, name); extra >= 0 {
				m.extras[extra].id(entry.items[i])
			}
		}
		if len(m.factors)+len(m.extras) > maxKeys {
			return fault(entry.at, fmt.Sprintf("the matrix has more than %d keys", maxKeys), "remove some")
		}
	}
	for _, entry := range m.include {
		if f := m.filterOf(entry); slices.ContainsFunc(m.combinations, f.matches) {
			m.extensions = append(m.extensions, extension{f, entry})
		} else {
			m.added = append(m.added, addedJob{m.rowOf(entry), entry})
		}
	}
	switch jobs := m.Size(); {
	case jobs == 0:
		return fault(at, "the matrix has no jobs", "give it a list of values, or exclude less")
	case jobs > MaxJobs:
		m.Warnings = append(m.Warnings, warning(at,
			fmt.Sprintf("the matrix has %s, and GitHub's limit is %d", model.Plural(jobs, "job"),
				MaxJobs), "pairlab generate makes it smaller"))
	}
	return nil
}

func (m *Matrix) rowOf(entry value) model.Row {
	row := make(model.Row, len(m.factors))
	for f, k := range m.factors {
		v, named := entry.member(k.name)
		if !named {
			v = value{}
		}
		row[f] = k.id(v)
	}
	return row
}

func (m *Matrix) combine(at model.Span) error {
	total := min(len(m.factors), 1)
	for _, k := range m.factors {
		if total *= k.listed; total > MaxCombinations || k.listed > maxEntries {
			return fault(at, fmt.Sprintf("the matrix has more than %s, or a list of more than %s",
				model.Plural(MaxCombinations, "combination"), model.Plural(maxEntries, "value")), "write it as a model")
		}
	}
	excluded := make([]filter, len(m.exclude))
	for i, entry := range m.exclude {
		excluded[i] = m.filterOf(entry)
	}
	for n := range total {
		row := make(model.Row, len(m.factors))
		for f, k := range slices.Backward(m.factors) {
			row[f], n = model.ValueID(n%k.listed), n/k.listed
		}
		if !slices.ContainsFunc(excluded, func(f filter) bool { return f.matches(row) }) {
			m.combinations = append(m.combinations, row)
		}
	}
	return nil
}

// Size counts the jobs.
func (m *Matrix) Size() int { return len(m.combinations) + len(m.added) }

// OnlyListed reports whether include gives every job, so that the model can tell nothing of what they miss.
func (m *Matrix) OnlyListed() bool { return len(m.combinations) == 0 }
