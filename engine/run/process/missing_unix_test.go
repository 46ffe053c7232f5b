//go:build unix

package process

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWhyMissingAgreesWithRun(t *testing.T) {
	folder := t.TempDir()
	for name, mode := range map[string]os.FileMode{"own-check": 0o700, "notes": 0o600} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"), mode); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Dir(folder))
	for _, program := range []string{"true", "./own-check", filepath.Join(folder, "own-check"), "own-check", "./notes", "./gone",
		""} {
		command, want := Command{Args: []string{program}, Dir: filepath.Base(folder)}, ""
		if ran := command.Run(t.Context()); ran.Status == NotStarted {
			want = ran.Reason
		}
		if got := command.WhyMissing(); got != want {
			t.Errorf("%q: got %q, want %q", program, got, want)
		}
	}
}
