//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"pairlab/model/modeltest"
)

// TestReferenceRelations runs the two examples of the reference page as they are written there.
func TestReferenceRelations(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(modeltest.Shared(t, "relations"))); err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```\n(RUN .*?)```").FindAllStringSubmatch(readPage(t, filepath.Join(dir, "README.md")),
		-1)
	for name, content := range map[string]string{
		"checker": "#!/bin/sh\nexec pairlab sample timetable \"$@\"\n", "price": "#!/bin/sh\nexec pairlab sample price \"$@\"\n",
		"timetable.rel": examples[0][1], "shipping.rel": examples[1][1],
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, example := range []struct {
		name, want string
		status     int
	}{
		{"timetable.rel", "... constant killed by anchor clash neighbours killed by order always-a killed by names constant ...",
			0},
		{"shipping.rel", "... known passed ... heavier passed ... member passed ... overseas not exercised ... " +
			"typo killed by heavier typo ...", 1},
	} {
		cmd := exec.Command("pairlab", "relate", filepath.Join(dir, example.name))
		printed, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != example.status || !shows(example.want, string(printed)) {
			t.Errorf("%s ends with %v:\n%s", example.name, cmd.ProcessState, printed)
		}
	}
}
