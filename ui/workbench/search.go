package workbench

import (
	"fmt"
	"strings"

	"pairlab/model"
)

func (s *Shell) whyNoSearch() string {
	if view := s.view(); view.Cursor == nil || view.Text == nil {
		return "this view has nothing to search"
	}
	return ""
}

func (s *Shell) whyNoMatch() string {
	if s.query == "" {
		return "press / to search first"
	}
	return s.whyNoSearch()
}

// askSearch moves the cursor to the first match as the user types.
func (s *Shell) askSearch() {
	view := s.view()
	start := view.Cursor.Index()
	s.Ask(Prompt{
		Title:  "Search " + view.Name,
		Hint:   "Afterwards, n goes to the next match and N to the one before.",
		Change: func(query string) error { return view.find(query, start, 1, quickReach) },
		Accept: func(query string) error {
			s.query = query
			if err := view.find(query, start, 1, fullReach); err != nil {
				s.Warn(err.Error())
			}
			return nil
		},
		Cancel: func() { view.Cursor.Select(start) },
	})
}

func (s *Shell) searchAgain(step int) {
	if err := s.view().find(s.query, s.view().Cursor.Index()+step, step, fullReach); err != nil {
		s.Warn(err.Error())
	}
}

// A search reads this many bytes at most, as the user types and when asked to,
// so that a list of millions cannot stall the screen.
const quickReach, fullReach = 150_000, 5_000_000

// find selects the nearest item that holds each word of the query, going round the end.
func (v *View) find(query string, from, step, reach int) error {
	words, length := strings.Fields(model.Fold(query)), v.Cursor.Len()
	tried := 0
	for left := reach; tried < length && left > 0; tried++ {
		index := ((from+tried*step)%length + length) % length
		text := v.Text(index)
		left -= len(text) + 1
		if holdsAll(model.Fold(text), words) {
			v.Cursor.Select(index)
			if v.Seek != nil && len(words) > 0 {
				v.Seek(words[0], true)
			}
			return nil
		}
	}
	if v.Seek != nil && v.Seek(strings.Join(words, " "), false) {
		return nil
	}
	if tried < length && reach == quickReach {
		return fmt.Errorf("no match for %q in the next %s; enter looks further", query, model.Plural(tried, "line"))
	}
	if tried < length {
		return fmt.Errorf("no match for %q in the next %s", query, model.Plural(tried, "line"))
	}
	return fmt.Errorf("no match for %q in %s", query, v.Name)
}

func holdsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
