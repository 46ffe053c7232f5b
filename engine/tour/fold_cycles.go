package tour

import (
	"slices"
	"strings"

	"pairlab/model/machine"
)

// maxCycle is the most stretches in one round of a cycle that is folded.
const maxCycle = 12

// FoldCycles shortens stretches further. Where several come round again and again, the first round
// stays, and one stretch stands for the others. No cycle runs across any of the given positions.
func FoldCycles(m *machine.Machine, all []Stretch, breaks ...int) []Stretch {
	var folded []Stretch
	for i := 0; i < len(all); {
		length, rounds := cycleAt(m, all[i:], breaks)
		folded = append(folded, all[i:i+length]...)
		if rounds > 1 {
			folded = append(folded, laterRounds(m, all[i+length:i+length*rounds], length))
		}
		i += length * rounds
	}
	return folded
}

// cycleAt finds the shortest cycle at the start of some stretches that is worth folding; 1 and 1 if there is none.
func cycleAt(m *machine.Machine, all []Stretch, breaks []int) (length, rounds int) {
	for length = 2; length <= min(maxCycle, len(all)/(1+minFolded)); length++ {
		end := 1
		for end < len(all) && (end < length || all[end].isLike(all[end-length])) && !slices.Contains(breaks, all[end].First) {
			end++
		}
		unlistable := func(s Stretch) bool { return m.Events[s.Event] == "" || len(splitList(m.Events[s.Event])) != 1 }
		if rounds = end / length; rounds > minFolded && !slices.ContainsFunc(all[:length], unlistable) {
			return length, rounds
		}
	}
	return 1, 1
}

func (s Stretch) isLike(other Stretch) bool {
	return s.Step == other.Step && s.Count == other.Count && s.Given == other.Given
}

func laterRounds(m *machine.Machine, all []Stretch, length int) Stretch {
	var actions, givens []string
	for _, s := range all[:length] {
		actions = append(actions, s.Action(m))
		if s.Given != "" {
			givens = append(givens, s.Given+" (for "+s.What(m)+")")
		}
	}
	first, last := all[0], all[len(all)-1]
	return Stretch{
		Step: last.Step, From: first.From, First: first.First, Count: last.First + last.Count - first.First,
		Cycle: "(" + strings.Join(actions, ", ") + ")", Rounds: len(all) / length,
		Given: strings.Join(givens, "; "), Values: last.Values,
	}
}
