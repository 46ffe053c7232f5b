package tour

import (
	"fmt"
	"math/big"

	"github.com/dustin/go-humanize"

	"pairlab/model"
	"pairlab/model/machine"
)

// Level says what tests must cover: AllStates, or each N-switch sequence for N from 0.
type Level int

// The lowest levels.
const (
	AllStates      Level = -1
	AllTransitions Level = 0
	// UsualLevels is the highest level that is shown without being asked for.
	UsualLevels Level = 2
)

const (
	// MaxSwitch bounds N. Practice stops at 2 or 3, and each level is kept in memory.
	MaxSwitch Level = 20
	// MaxSequences bounds a tour or an audit. At this size the tour has millions of steps and takes seconds.
	MaxSequences = 1_000_000
	// MaxSteps bounds a tour, which can be far longer than its sequences where each lies deep.
	MaxSteps = 10_000_000
)

// Noun names one thing that a level covers.
func (l Level) Noun() string {
	switch l {
	case AllStates:
		return "state"
	case AllTransitions:
		return "transition"
	}
	return fmt.Sprintf("%d-switch sequence", int(l))
}

// Title names a level in a heading.
func (l Level) Title() string {
	if l <= AllTransitions {
		return l.Noun() + "s"
	}
	return fmt.Sprintf("%d-switch", int(l))
}

// Goal is what a tour must do.
type Goal struct {
	Level Level
	// MaxLength caps the steps in one test; 0 is no cap.
	MaxLength int
	// CheckIgnored adds a step for each ignored event, to see that it changes nothing.
	CheckIgnored bool
	// Keep are tests that exist already; the tour covers only what they miss.
	Keep []Test
}

// TooMany refuses a level whose sequences are over MaxSequences.
type TooMany struct {
	Level Level
	Count *big.Int
}

func (e TooMany) Error() string {
	return fmt.Sprintf("the machine has %s %ss, over the limit of %s; ask for fewer switches, or tour one composite state",
		model.Grouped(e.Count), e.Level.Noun(), humanize.Comma(MaxSequences))
}

// Count is the number of things that a level covers if no guard forbids any. It is quick at any size.
func Count(m *machine.Machine, level Level) *big.Int {
	counts := countUpTo(m, level)
	return counts[len(counts)-1]
}

// countUpTo counts each level from AllStates.
func countUpTo(m *machine.Machine, level Level) []*big.Int {
	paths := make([]big.Int, len(m.States))
	for s, state := range m.States {
		if state.Reachable {
			paths[s].SetInt64(1)
		}
	}
	var counts []*big.Int
	for l := AllStates; ; l++ {
		sum := new(big.Int)
		for s := range paths {
			sum.Add(sum, &paths[s])
		}
		counts = append(counts, sum)
		if l >= level {
			return counts
		}
		paths = m.Advance(paths)
	}
}

// CheckSize refuses a level that is too large, or that is built from one that is.
func CheckSize(m *machine.Machine, level Level) error {
	if level < AllStates || level > MaxSwitch {
		return fmt.Errorf("the number of switches must be from 0 to %d", MaxSwitch)
	}
	counts := countUpTo(m, level)
	for i := len(counts) - 1; i >= 0; i-- {
		if counts[i].Cmp(big.NewInt(MaxSequences)) > 0 {
			return TooMany{AllStates + Level(i), counts[i]}
		}
	}
	return nil
}
