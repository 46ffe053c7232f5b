package disk

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWatchGoesOnInAFolderThatIsReplaced(t *testing.T) {
	for name, takeAway := range map[string]func(folder string) error{
		"deleted":        os.RemoveAll,
		"renamed":        func(folder string) error { return os.Rename(folder, folder+".old") },
		"parent renamed": func(folder string) error { return os.Rename(filepath.Dir(folder), filepath.Dir(folder)+".old") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "project", "models", "a.pict")
			must := func(err error) {
				if err != nil {
					t.Fatal(err)
				}
			}
			save := func(text string) {
				must(os.MkdirAll(filepath.Dir(path), 0o755))
				must(os.WriteFile(path, []byte(text), 0o644))
			}
			save("first")
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var seen []byte
			must(Watch(ctx, []string{path}, func() {
				switch seen, _ = os.ReadFile(path); string(seen) {
				case "first":
					must(takeAway(filepath.Dir(path)))
					save("second")
				case "second":
					save("third")
				case "third":
					cancel()
				}
			}))
			if string(seen) != "third" {
				t.Errorf("the last text noticed was %q", seen)
			}
		})
	}
}
