package disk

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func open(t *testing.T, content string) Text {
	t.Helper()
	text, err := OpenText(write(t, filepath.Join(t.TempDir(), "a.txt"), content), "")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSaveSparesWhatItHasNotRead(t *testing.T) {
	text := open(t, "ours")
	for _, path := range []string{text.Path, text.Path + ".other"} {
		write(t, path, "theirs")
		if err := text.Save(path, "edited", false); !errors.Is(err, ErrChanged) {
			t.Fatalf("saving to %s: %v", path, err)
		}
		wantContent(t, path, "theirs")
		if err := text.Save(path, "edited", true); err != nil {
			t.Fatal(err)
		}
		wantContent(t, path, "edited")
		if text.Changed() || text.Dirty("edited") {
			t.Fatal("its own save counts as a change")
		}
	}
}

func TestSaveKeepsTheEncodingOfADeletedFile(t *testing.T) {
	text := open(t, "\xff\xfea\x00")
	if err := os.Remove(text.Path); err != nil {
		t.Fatal(err)
	}
	if err := text.Save(text.Path, "b", false); err != nil {
		t.Fatal(err)
	}
	wantContent(t, text.Path, "\xff\xfeb\x00")
}

func TestFailedSaveLeavesTheTextDirty(t *testing.T) {
	text := open(t, "old")
	before := text.Path
	if err := text.Save(filepath.Join(before, "below", "a file"), "new", true); err == nil {
		t.Fatal("saved below a file")
	}
	if !text.Dirty("new") || text.Path != before {
		t.Fatalf("after a failed save: %+v", text)
	}
}

func TestWatchSeesASaveByRename(t *testing.T) {
	text := open(t, "old")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	seen := false
	err := Watch(ctx, []string{text.Path}, func() {
		if seen = text.Changed(); seen {
			cancel()
		} else if err := os.Rename(write(t, text.Path+".new", "new"), text.Path); err != nil {
			t.Fatal(err)
		}
	})
	if err != nil || !seen {
		t.Fatalf("seen = %v, error %v", seen, err)
	}
}
