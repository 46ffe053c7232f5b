package pictcompat

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// FuzzOptionsAndSeeds wants a complete suite or a worded refusal, whatever the options and the seed file hold.
func FuzzOptionsAndSeeds(f *testing.F) {
	const text = "A: 1, 2 | two, ~9\nB: x, y,\nC: p, q\nIF [B] = \"x\" THEN [C] = \"p\";\n"
	f.Add("/o:2 /r:7", "A\tB\ntwo\tx\n\ty\n~9\n")
	f.Add("-o:max /f:json /c", "\ufeffb\tC\tb\r\nx\tq\r\n\r\ny")
	f.Add("/o:1e0 /x:3 /n:!", "")
	f.Fuzz(func(t *testing.T, line, seeds string) {
		dir := t.TempDir()
		for name, content := range map[string]string{"/model": text, "/seeds": seeds} {
			if err := os.WriteFile(dir+name, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		args := append([]string{dir + "/model", "/e:" + dir + "/seeds"}, strings.Fields(line)...)
		var stdout, stderr bytes.Buffer
		if status := Run(t.Context(), args, &stdout, &stderr); status == Done {
			reference{args: args}.compare(t)
		} else if status == GenerationFailed || stdout.Len()+stderr.Len() == 0 {
			t.Errorf("exit %d: %s", status, &stderr)
		}
	})
}
