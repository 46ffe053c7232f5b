package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// The methods here repeat in the suite's text what an edit did to the model. Rebind comes after them.

// FollowName follows a change of one factor's name.
func (s *Suite) FollowName(before, after *model.Model, f model.FactorID) *Suite {
	if len(after.Factors) != len(before.Factors) || after.Factors[f].Name == before.Factors[f].Name {
		return s
	}
	return s.withColumnOf(before, f, func(c *column) { c.Title = after.Factors[f].Name })
}

// FollowNames follows the renames of an edit made elsewhere: a name that is
// gone, and the next new name that has the same values and no column.
func (s *Suite) FollowNames(before, after *model.Model) *Suite {
	titles, stays := s.indexTitles(after), map[string]bool{}
	var fresh []*model.Factor
	for i := range after.Factors {
		if _, hasColumn := titles.find(after.Factors[i].Name); !hasColumn {
			fresh = append(fresh, &after.Factors[i])
		}
		stays[after.Key(after.Factors[i].Name)] = true
	}
	for i := range before.Factors {
		if stays[after.Key(before.Factors[i].Name)] {
			continue
		}
		if at := slices.IndexFunc(fresh, func(f *model.Factor) bool { return sameValues(f, &before.Factors[i]) }); at >= 0 {
			s = s.withColumnOf(before, model.FactorID(i), func(c *column) { c.Title = fresh[at].Name })
			fresh = fresh[at+1:]
		}
	}
	return s
}

// FollowDeletion drops the column of a deleted factor, unless some row holds text of the user's:
// a result or a note is about the values that the row had.
func (s *Suite) FollowDeletion(before *model.Model, f model.FactorID) *Suite {
	if slices.ContainsFunc(s.Rows, func(r Row) bool { return r.written }) {
		return s
	}
	return s.withColumnOf(before, f, func(c *column) { c.Role = deletedRole })
}

func (s *Suite) withColumnOf(m *model.Model, f model.FactorID, change func(*column)) *Suite {
	if c, found := s.indexTitles(m).find(m.Factors[f].Name); found {
		return s.withColumn(c, change)
	}
	return s
}

// FollowValues follows a change of values in place. It looks at every factor,
// since one may reuse the values of another.
func (s *Suite) FollowValues(before, after *model.Model) *Suite {
	if len(after.Factors) != len(before.Factors) {
		return s
	}
	for i := range before.Factors {
		f, was, is := model.FactorID(i), &before.Factors[i], &after.Factors[i]
		if len(was.Values) != len(is.Values) || sameValues(was, is) {
			continue
		}
		if c, found := s.indexTitles(before).find(was.Name); found {
			s = s.rewriting(c, was.Result, func(text string) string {
				v := before.Find(f, text)
				if v < 0 || sameSpelling(was.Values[v], is.Values[v]) || isAlias(after, f, v, text) {
					return text
				}
				return after.Label(f, v)
			})
		}
	}
	return s
}

func isAlias(m *model.Model, f model.FactorID, v model.ValueID, text string) bool {
	value := &m.Factors[f].Values[v]
	return slices.ContainsFunc(value.Aliases, func(alias string) bool { return m.Mark(value)+alias == text })
}

// rewriting rewrites a column, asking once for each distinct text. An outcome's new name follows into Expected.
func (s *Suite) rewriting(column int, isOutcome bool, rewrite func(string) string) *Suite {
	rows, rewritten := slices.Clone(s.Rows), map[string]string{}
	for i, r := range rows {
		text := r.cell(column)
		if _, known := rewritten[text]; !known {
			rewritten[text] = rewrite(text)
		}
		if rewritten[text] == text {
			continue
		}
		if rows[i] = s.withText(r, column, rewritten[text]); isOutcome && r.Expected == text {
			rows[i] = s.WithExpected(rows[i], rewritten[text])
		}
	}
	return s.WithRows(rows)
}

// LikelyRename is a column of the user's that holds only values of a factor which the suite's
// file lacks, as when the factor was renamed while the suite was closed.
type LikelyRename struct {
	Title, Factor string
}

// LikelyRenames pairs such columns with their factors, in order.
func (s *Suite) LikelyRenames() []LikelyRename {
	var renames []LikelyRename
	spare := s.others()
	for i, c := range s.factors {
		if !s.columns[c].Added || len(spare) == 0 || s.hasText(c) {
			continue
		}
		find := s.Model.Finder(model.FactorID(i))
		at := slices.IndexFunc(spare, func(c int) bool {
			return s.hasText(c) && !slices.ContainsFunc(s.Rows, func(r Row) bool { return find(r.cell(c)) == model.Unknown })
		})
		if at >= 0 {
			renames = append(renames, LikelyRename{s.columns[spare[at]].Title, s.Model.Factors[i].Name})
			spare = slices.Delete(spare, at, at+1)
		}
	}
	return renames
}

// AcceptRename gives one of LikelyRenames to its factor, under that name.
func (s *Suite) AcceptRename(rename LikelyRename) *Suite {
	f, _ := s.Model.Factor(rename.Factor)
	taken := s.others()[slices.Index(s.Others(), rename.Title)]
	s = s.withColumn(s.factors[f], func(c *column) { c.Role = deletedRole })
	return s.withColumn(taken, func(c *column) { c.Title = rename.Factor }).Rebind(s.Model, false)
}

// Rename is a new name for a factor, or for one of its values, that was given in a text editor.
type Rename struct {
	// Factor is empty where the factor itself is renamed.
	Factor   string
	From, To string
}

// ParseRename reads "Factor:Old=New" for a value, or "Old=New" for a factor. The model
// has the new names, and so decides where the text divides if a name holds ":" or "=".
func ParseRename(m *model.Model, text string) (Rename, error) {
	problem := errors.New("write Factor:Old=New for a value, or Old=New for a factor")
	for equals, r := range text {
		if r != '=' {
			continue
		}
		left, to := text[:equals], strings.TrimSpace(text[equals+1:])
		problem = fmt.Errorf("the model has no factor %q%s", to, nearest(to, m.FactorNames()))
		for colon, r := range left {
			if r != ':' {
				continue
			}
			name := strings.TrimSpace(left[:colon])
			f, known := m.Factor(name)
			if !known {
				problem = fmt.Errorf("the model has no factor %q%s", name, nearest(name, m.FactorNames()))
				continue
			}
			if v := m.Find(f, to); v >= 0 {
				return Rename{m.Factors[f].Name, strings.TrimSpace(left[colon+1:]), m.Label(f, v)}, nil
			}
			problem = fmt.Errorf("%s has no value %q in the model%s", name, to, nearest(to, m.Factors[f].ValueNames()))
			break
		}
		if f, known := m.Factor(to); known {
			return Rename{From: strings.TrimSpace(left), To: m.Factors[f].Name}, nil
		}
		for f, factor := range m.Factors {
			if !strings.Contains(left, ":") && m.Find(model.FactorID(f), to) >= 0 {
				problem = fmt.Errorf("%s is a value, so name its factor too: %q", to, factor.Name+":"+text)
				break
			}
		}
	}
	return Rename{}, problem
}

func nearest(name string, names []string) string {
	if near, ok := model.Nearest(name, names); ok {
		return fmt.Sprintf("; the nearest is %q", near)
	}
	return ""
}

// Renamed returns a copy of a table with new names in its header and cells. The renames of values
// happen at once, so two names may be swapped. unused lists those that found nothing to rename.
func Renamed(m *model.Model, t *model.Table, renames []Rename) (renamed *model.Table, unused []Rename) {
	next := *t
	next.Header, next.Rows = slices.Clone(t.Header), make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		next.Rows[i] = slices.Clone(row)
	}
	for _, rename := range renames {
		if c := t.Column(rename.From); rename.Factor == "" && c >= 0 {
			next.Header[c] = rename.To
		} else if rename.Factor == "" {
			unused = append(unused, rename)
		}
	}
	columns := m.Columns(next.Header)
	for _, rename := range renames {
		f, isValue := m.Factor(rename.Factor)
		if !isValue {
			continue
		}
		from, used := m.Key(model.Squeezed(rename.From)), false
		mark := m.Mark(&model.Value{Negative: true})
		for i := 0; columns[f] >= 0 && i < len(t.Rows); i++ {
			if cell := m.Key(model.Squeezed(t.Rows[i][columns[f]])); cell == from || cell == mark+from {
				next.Rows[i][columns[f]], used = rename.To, true
			}
		}
		if !used {
			unused = append(unused, rename)
		}
	}
	return &next, unused
}
