package cli_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/modes"
	"pairlab/ui/workbench/screentest"
)

var (
	// tutorialStep is a block that starts the workbench, or a table's row of keys and what they show.
	tutorialStep = regexp.MustCompile("(?m)^```sh\npairlab(.*)\n```$|^\\| (`.*`) \\| (.*) \\|$")
	codeSpan     = regexp.MustCompile("`([^`]+)`")
)

// playKeys presses the keys of a page that has "Press | You see" tables, on files in a folder.
func playKeys(t *testing.T, page, dir string) {
	if !strings.Contains(page, "| Press | You see |") {
		return
	}
	var screen *screentest.Screen
	for _, step := range tutorialStep.FindAllStringSubmatch(page, -1) {
		if step[2] == "" {
			screen = startWorkbench(t, dir, strings.Fields(step[1]))
		}
		for _, key := range codeSpan.FindAllStringSubmatch(step[2], -1) {
			screen.Press(key[1])
		}
		for _, text := range codeSpan.FindAllStringSubmatch(step[3], -1) {
			screen.Want(text[1])
		}
		if screen.Shell.Left() != (step[3] == "Your shell") {
			t.Fatalf("after %s:\n%s", step[0], screen.Frame())
		}
	}
}

func startWorkbench(t *testing.T, dir string, names []string) *screentest.Screen {
	config := modes.Config()
	source := config.Samples[0].Source
	if len(names) > 0 {
		source = workbench.Source{}
	}
	for _, name := range names {
		source.Paths = append(source.Paths, filepath.Join(dir, name))
	}
	return screentest.Start(t, config, 80, 24, func(s *workbench.Shell) error { return s.Load(source) })
}
