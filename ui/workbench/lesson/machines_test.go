package lesson_test

import (
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestTheMachinesLessonFindsTheForgottenTransition(t *testing.T) {
	lessontest.Play(t, modes.Config(), "machines").Saw(
		"Its 6 arrows take 202 steps", "3/3 states in 99 steps, but only 3/6", "count ×97", "Only 5/6 transitions",
		"? Zero × reset", "A seventh transition, and 203 steps",
		"add up to 16, but 1 is impossible", "15/15 in 409 steps")
}
