package process

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Editor is the call that opens a file in the user's editor. The caller lends it the terminal and runs it.
func Editor(path string) (*exec.Cmd, error) {
	// An absolute path cannot be taken for an option.
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	usual := "vi"
	if runtime.GOOS == "windows" {
		usual = "notepad"
	}
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), usual)
	words, _ := Split(setting) // what cannot be split may still be a program's name
	for _, args := range [][]string{{setting}, words} {
		if len(args) == 0 {
			continue
		}
		if _, err := exec.LookPath(args[0]); err == nil {
			return exec.Command(args[0], append(args[1:], path)...), nil
		}
	}
	return nil, fmt.Errorf("cannot find the editor %q; set EDITOR to one, such as nano or \"code --wait\"", setting)
}
