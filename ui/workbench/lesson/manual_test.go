package lesson_test

import (
	"os"
	"strings"
	"testing"

	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/modes"
)

func TestTheManualsLessonPassesItsRehearsal(t *testing.T) {
	page, err := os.ReadFile("../../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "```lesson\n")
	text, _, _ = strings.Cut(text, "```")
	l, err := lesson.Parse("teaching.md", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	pages := ""
	err = lesson.Rehearse(t.Context(), modes.Config(), l, func(_, text string) { pages += text })
	if err != nil || !strings.Contains(pages, "6 rows cover 6/6 pairs") || !strings.Contains(pages, "5/6. With two factors") {
		t.Errorf("%v\n%s", err, pages)
	}
}
