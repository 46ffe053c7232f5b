package lesson_test

import (
	"testing"

	"pairlab/ui/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestAudit(t *testing.T) {
	lessontest.Play(t, modes.Config(), "audit").Saw("cover 12/12 pairs", "3 pairs are gone")
}
