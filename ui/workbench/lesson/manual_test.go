package lesson_test

import (
	"os"
	"strings"
	"testing"

	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/modes"
)

func manualPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTheManualsLessonPassesItsRehearsal(t *testing.T) {
	_, text, _ := strings.Cut(manualPage(t, "lessons.md"), "```lesson\n")
	text, _, _ = strings.Cut(text, "```")
	l, err := lesson.Parse("lessons.md", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	pages := ""
	err = lesson.Rehearse(t.Context(), modes.Config(), l, func(_, text string) { pages += text })
	if err != nil || !strings.Contains(pages, "6 rows cover 6/6 pairs") || !strings.Contains(pages, "5/6. With two factors") {
		t.Errorf("%v\n%s", err, pages)
	}
}
