package pictcompat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func outputOn(t *testing.T, system, model string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.txt")
	if err := os.WriteFile(path, []byte(model), 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	if status := runOn(t.Context(), system, append([]string{path}, args...), &stdout, &stderr); status != Done {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	return stdout.String()
}

func TestLinesEndAsTheSystemsDo(t *testing.T) {
	for system, want := range map[string]string{"windows": "A\tB\r\n1\t2\r\n", "linux": "A\tB\n1\t2\n"} {
		if got := outputOn(t, system, "A: 1\nB: 2\n"); got != want {
			t.Errorf("%s: got %q, want %q", system, got, want)
		}
	}
}

func TestOnlyTextMarksANegativeValue(t *testing.T) {
	const model = "size: 1, ~-1\nmode: a\n"
	if got := outputOn(t, "linux", model, "/f:json"); !strings.Contains(got, `"value": "-1"`) {
		t.Errorf("JSON: %s", got)
	}
	if got := outputOn(t, "linux", model); !strings.Contains(got, "~-1") {
		t.Errorf("text: %s", got)
	}
}
