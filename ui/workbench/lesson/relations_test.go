package lesson_test

import (
	"testing"

	"pairlab/ui/workbench/lesson/lessontest"
	"pairlab/ui/workbench/modes"
)

func TestRelations(t *testing.T) {
	lessontest.Play(t, modes.Config(), "relations").Saw(
		"3 relations hold in", "oracle", "metamorphic", "kills neighbours", "the same 3 rows", "mutants 2/3 killed", "penalty went from 5 to 0",
		"showed in 200 rows", "3 are left", "teachers 0 ✗ teachers 1", "? not exercised")
}
