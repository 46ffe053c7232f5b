//go:build unix

package file_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"pairlab/model/file"
)

func TestSaveKeepsAHardLink(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	if err := errors.Join(os.WriteFile(first, []byte("before"), 0o600), os.Link(first, second)); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"much longer", "short"} {
		err := file.Save(first, []byte(text))
		if got, _ := os.ReadFile(second); err != nil || string(got) != text {
			t.Errorf("got %q, %v; want %q", got, err, text)
		}
	}
}

func TestSaveKeepsTheOwner(t *testing.T) {
	const other = 4321
	path := filepath.Join(t.TempDir(), "a")
	if errors.Join(os.WriteFile(path, nil, 0o600), os.Chown(path, other, other)) != nil {
		t.Skip("only root can give a file away")
	}
	var stat syscall.Stat_t
	if err := errors.Join(file.Save(path, []byte("new")), syscall.Stat(path, &stat)); err != nil || stat.Uid != other ||
		stat.Gid != other {
		t.Errorf("owner %d:%d, %v", stat.Uid, stat.Gid, err)
	}
}
