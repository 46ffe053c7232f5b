package relation

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"pairlab/model"
	"pairlab/model/expr"
)

// Sightings finds the fields that UNORDERED and IGNORE name in vain, which for JSON
// only the runs can tell. Its zero value is ready, and goroutines may share it.
type Sightings struct {
	mutex   sync.Mutex
	started bool
	unseen  []Word
	// others are the fields that the outputs had instead.
	others map[string]bool
}

func (s *Sightings) note(o *Output, output Value) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.started {
		s.started, s.unseen, s.others = true, slices.Concat(o.Unordered, o.Ignored), map[string]bool{}
	}
	s.unseen = slices.DeleteFunc(s.unseen, func(path Word) (found bool) {
		output.at(path.Text, func(*Value, int) { found = true })
		return found
	})
	if len(s.unseen) > 0 {
		for _, name := range output.keys {
			s.others[name] = true
		}
	}
}

// Warnings names each field that no output has had.
func (s *Sightings) Warnings() (warnings model.Diagnostics) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, path := range s.unseen {
		remedy := "check its spelling"
		if !strings.Contains(path.Text, ".") {
			remedy = Alternatives(path.Text, slices.Sorted(maps.Keys(s.others)))
		}
		warnings = append(warnings, Warning(path.Span, "no output had the field "+expr.Bracket(path.Text), remedy))
	}
	return warnings
}
