package lesson_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

var wanderKeys = flag.Int("keys", 100, "how many random keys each wandering student presses")

// A student strays from the lesson into the pictures and games, on a terminal of any size, without waiting
// for the engine. No frame may overflow, and nothing may fail or hang.
func TestAWanderingStudentBreaksNothing(t *testing.T) {
	moves := strings.Split("> > < i w W V C B,enter B,down,enter,enter B,down,enter,down,enter,enter Q,b ] [ 1 2 3 4 5 z P "+
		"up down down left right end pgdown space space enter enter esc esc esc f r u U d,y + - A,enter,enter,enter,enter", " ")
	for seed, name := range []string{"audit", "rules", "expected"} {
		s, rng := lessontest.Begin(t, modes.Config(), name), rand.New(rand.NewPCG(uint64(seed), 0))
		for range *wanderKeys {
			s.Hurried = rng.IntN(4) > 0
			if rng.IntN(12) == 0 {
				s.Resize(1+rng.IntN(120), 1+rng.IntN(40))
			}
			s.Press(strings.Split(moves[rng.IntN(len(moves))], ",")...)
			s.WantNot("a fault in pairlab")
		}
	}
}
