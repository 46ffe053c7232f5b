package lesson_test

import (
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestIsolate(t *testing.T) {
	lessontest.Play(t, modes.Config(), "isolate").Saw(
		"passed rows cover only 9/12", "3 suspects, not confirmed", "cause Browser=Firefox, Locale=en",
		"2 causes confirmed", "cause Paper=A5, Sides=duplex", "temporary rule IF")
}
