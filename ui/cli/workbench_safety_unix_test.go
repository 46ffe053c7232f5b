//go:build unix

package cli_test

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"pairlab/ui/document/recovery"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/modes"
)

const (
	savedModel = "Pay: card, cash\nShip: post, van\n"
	addedLine  = "Gift: yes, no, later"
)

func homeWith(t *testing.T, model string) string {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "m.pict"), []byte(model), 0o640); err != nil {
		t.Fatal(err)
	}
	return home
}

func wantModel(t *testing.T, home, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(home, "m.pict")); err != nil || string(got) != want {
		t.Fatalf("the model is %q (%v), want %q", got, err, want)
	}
}

func (s *silentTerminal) addFactor() {
	s.t.Helper()
	s.await("4/4")
	s.press("1a"+addedLine+"\r", "16/16")
}

func awaitRecoveryCopy(t testing.TB, home string) {
	t.Helper()
	for found := false; !found; time.Sleep(20 * time.Millisecond) {
		_ = filepath.WalkDir(home, func(path string, _ fs.DirEntry, _ error) error {
			found = found || filepath.Ext(path) == ".json"
			return nil
		})
	}
}

const faultyVariable = "PAIRLAB_TEST_FAULTY"

// With that variable set, the program is a workbench whose key F12 panics.
func init() {
	if os.Getenv(faultyVariable) == "" {
		return
	}
	config := modes.Config()
	config.Recovery, _ = recovery.Folder()
	config.Keys = func(*workbench.Shell) []workbench.Key {
		return []workbench.Key{{Keys: []string{"f12"}, Run: func() { panic("a planted fault") }}}
	}
	_ = workbench.Run(context.Background(), config, func(s *workbench.Shell) error {
		return s.Load(workbench.Source{Paths: os.Args[1:]})
	})
	os.Exit(1)
}

func TestEditsAreOfferedBackHoweverTheWorkbenchEnds(t *testing.T) {
	for name, end := range map[string]func(*silentTerminal){
		"closed terminal": func(s *silentTerminal) { _ = s.file.Close() },
		"SIGTERM": func(s *silentTerminal) {
			_ = s.command.Process.Signal(syscall.SIGTERM)
			s.await(ansi.ResetModeAltScreenSaveCursor)
		},
		"kill -9": func(s *silentTerminal) {
			awaitRecoveryCopy(s.t, s.command.Dir)
			_ = s.command.Process.Kill()
		},
		"panic": func(s *silentTerminal) {
			s.press("\x1b[24~", ansi.ResetModeAltScreenSaveCursor)
			s.await("a planted fault")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home, command := homeWith(t, savedModel), exec.Command("pairlab", "m.pict")
			if name == "panic" {
				command.Env = []string{faultyVariable + "=1"}
			}
			first := startAt(t, home, command)
			first.addFactor()
			end(first)
			_ = command.Wait()
			wantModel(t, home, savedModel)

			second := startAt(t, home, exec.Command("pairlab", "m.pict"))
			second.await("unsaved work")
			second.press("r", "Recovered")
			second.press("s", "Saved")
			wantModel(t, home, savedModel+addedLine+"\n")
		})
	}
}

func TestAFullDiskLeavesTheSavedFileWhole(t *testing.T) {
	home := homeWith(t, savedModel)
	terminal := startAt(t, home, exec.Command("sh", "-c", "ulimit -f 0; exec pairlab m.pict"))
	terminal.addFactor()
	terminal.press("s", "unchanged")
	wantModel(t, home, savedModel)
	if litter, _ := filepath.Glob(filepath.Join(home, "m.pict?*")); litter != nil {
		t.Errorf("left behind: %v", litter)
	}
}

func TestSavingKeepsPermissionsAndLinks(t *testing.T) {
	home := homeWith(t, savedModel)
	if err := os.Symlink("m.pict", filepath.Join(home, "link.pict")); err != nil {
		t.Fatal(err)
	}
	terminal := startAt(t, home, exec.Command("pairlab", "link.pict"))
	terminal.addFactor()
	terminal.press("s", "Saved")
	wantModel(t, home, savedModel+addedLine+"\n")
	if info, err := os.Stat(filepath.Join(home, "m.pict")); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the permissions are not kept: %v, %v", info, err)
	}
}

func TestEscapeSequencesInFilesNeverReachTheTerminal(t *testing.T) {
	const title, eightBit = "\x1b]0;planted\a", "\u009b7m"
	home := homeWith(t, "A"+title+": x"+eightBit+", y\nB: "+title+"1, 2\n[B] <> \""+title+"\";\n")
	suite := "ID" + "\tB\tNote" + title + "\n" + title + "\t2" + title + "\t" + eightBit + "\n"
	if err := os.WriteFile(filepath.Join(home, title+".tsv"), []byte(suite), 0o600); err != nil {
		t.Fatal(err)
	}
	terminal := startAt(t, home, exec.Command("pairlab", "m.pict", title+".tsv"))
	terminal.await("Constraints")
	// Through each pane, two prompts, the problems and the file picker.
	shown := terminal.shown
	for _, step := range [][2]string{{"1\r", "accept"}, {"\x0323!", "Problems"}, {"\x034e", "accept"}, {"\x03o", "folder above"}} {
		terminal.press(step[0], step[1])
		shown += terminal.shown
	}
	if !strings.Contains(shown, "planted") || strings.Contains(shown, "\x1b]0;") ||
		strings.Contains(shown, "planted\a") || strings.Contains(shown, "\u009b") {
		t.Fatalf("the terminal got %q", shown)
	}
}
