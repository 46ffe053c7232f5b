package lesson_test

import (
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestTheMachinesLessonFindsTheForgottenTransition(t *testing.T) {
	lessontest.Play(t, modes.Config(), "machines").Saw(
		"Its 6 arrows take 9 steps", "Only 5/6 transitions", "? Zero × reset", "A seventh transition, and 10 steps",
		"add up to 16 1-switch sequences", "16/16 in 23 steps")
}
