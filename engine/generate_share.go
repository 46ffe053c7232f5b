package engine

import (
	"context"
	"slices"

	"pairlab/model"
)

// sharing is how Options.Keep was made shorter by letting rows share.
type sharing struct {
	// places gives, for each row that is left, its position in the caller's list.
	places []int
	shared []int
}

// shareRows moves the cells of each shareable kept row into another, where they fit, and drops it from the options.
// A row that is not shareable takes in only what it already holds.
func (p *Problem) shareRows(ctx context.Context, o *Options) *sharing {
	if len(o.Shareable) == 0 {
		return nil
	}
	shareable := make([]bool, len(o.Keep))
	sorter := p.Space.NewSorter(ctx)
	valid := func(row model.Row) bool {
		if !p.fits(row) {
			return false
		}
		_, _, ok := sorter.Import(row)
		return ok
	}
	var hosts []int
	for i, row := range o.Keep {
		if valid(row) {
			if shareable[i] = slices.Contains(o.Shareable, i); !shareable[i] {
				hosts = append(hosts, i)
			}
		}
	}
	rows, s := slices.Clone(o.Keep), &sharing{}
	for i, row := range o.Keep {
		if !shareable[i] {
			continue
		}
		joined := slices.ContainsFunc(hosts, func(host int) bool {
			both, fits := overlay(rows[host], row)
			if fits = fits && (shareable[host] && valid(both) || slices.Equal(both, rows[host])); fits {
				rows[host] = both
			}
			return fits
		})
		if joined {
			s.shared = append(s.shared, i)
		} else {
			hosts = append(hosts, i)
		}
	}
	o.Keep = nil
	for i, row := range rows {
		if _, gone := slices.BinarySearch(s.shared, i); !gone {
			o.Keep, s.places = append(o.Keep, row), append(s.places, i)
		}
	}
	return s
}

// overlay returns a row with the cells of two, or false if they differ in one.
func overlay(a, b model.Row) (model.Row, bool) {
	both := slices.Clone(a)
	for f, v := range b {
		if v != model.Any && a[f] != model.Any && a[f] != v {
			return nil, false
		}
		both[f] = max(a[f], v)
	}
	return both, true
}

// restore makes a suite's positions those of the caller's list again.
func (s *sharing) restore(suite *Suite) {
	if s == nil {
		return
	}
	for r, origin := range suite.Origins {
		if origin.Source == Kept {
			suite.Origins[r].Index = s.places[origin.Index]
		}
	}
	for i, rejected := range suite.Rejected {
		suite.Rejected[i] = s.places[rejected]
	}
	suite.Shared = slices.Clone(s.shared)
}
