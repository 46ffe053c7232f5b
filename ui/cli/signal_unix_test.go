//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// runSignalled runs two tests after some shell commands. Each test sends pairlab a signal.
func runSignalled(t *testing.T, before, signal string) (output string, status syscall.WaitStatus) {
	t.Helper()
	cmd := exec.Command("sh", "-c", before+`exec pairlab run m.pict -- sh -c 'kill -`+signal+` $PPID; sleep 0.2'`)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "m.pict"), []byte("A: 1, 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	printed, _ := cmd.CombinedOutput()
	status, _ = cmd.ProcessState.Sys().(syscall.WaitStatus)
	return string(printed), status
}

func TestAnIgnoredHangUpStaysIgnored(t *testing.T) {
	if output, status := runSignalled(t, `trap "" HUP; `, "HUP"); status != 0 || !strings.Contains(output, "2 passed") {
		t.Errorf("status %d: %s", status, output)
	}
}

func TestTheShellSeesTheSignalThatStoppedARun(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM} {
		if output, status := runSignalled(t, "", name); status.Signal() != signal || !strings.Contains(output, "not run") {
			t.Errorf("%s: status %d: %s", name, status, output)
		}
	}
}
