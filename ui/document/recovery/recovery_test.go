package recovery

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func keep(t *testing.T, folder, name string) *Keeper {
	t.Helper()
	k := NewKeeper(folder)
	k.Keep(func() (Copy, error) { return Copy{Name: name}, nil })
	t.Cleanup(func() { _ = k.Close() })
	return k
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAnEndedProgramsCopyIsOffered(t *testing.T) {
	folder := t.TempDir()
	must(t, keep(t, folder, "running").Flush())
	must(t, keep(t, folder, "ended").Close())
	orphans := Orphans(folder)
	if len(orphans) != 1 || orphans[0].Name != "ended" {
		t.Fatalf("orphans: %+v", orphans)
	}
	must(t, orphans[0].Discard())
	if left := Orphans(folder); left != nil {
		t.Fatalf("after discarding: %+v", left)
	}
}

func TestCopyIsWrittenUnaskedAndPrivately(t *testing.T) {
	k := keep(t, filepath.Join(t.TempDir(), "new"), "a")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if info, err := os.Stat(k.stem + copySuffix); err == nil {
			if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
				t.Fatalf("mode %v", info.Mode())
			}
			return
		}
	}
	t.Fatal("no copy was written")
}

func TestSavedWorkLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	k := keep(t, folder, "a")
	must(t, k.Flush())
	k.Keep(nil)
	must(t, k.Close())
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}
}

func TestUnreadableCopiesAreLeftAlone(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{"newer.json": `{"Version": 99}`, "torn.json": `{"Version": 1, "Na`} {
		path := filepath.Join(folder, name)
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if orphans := Orphans(folder); orphans != nil {
			t.Fatalf("offered %+v", orphans)
		}
		_, err := os.Stat(path)
		must(t, err)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(notAFolder, nil, 0o600))
	if k := keep(t, notAFolder, "a"); k.Flush() == nil || k.Err() == nil {
		t.Fatal("no error")
	}
}
