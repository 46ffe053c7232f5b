package file

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Save replaces a file's content whole or not at all. It keeps the file's
// permissions, writes through symbolic links, and refuses a read-only file.
func Save(path string, data []byte) error {
	if err := save(path, data); err != nil {
		return failure(path, "write", err, "the file is unchanged: check its folder, permissions and free space, or pick another name")
	}
	return nil
}

func save(path string, data []byte) (err error) {
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case isNew:
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		// A device or a pipe must not be renamed over.
		return os.WriteFile(path, data, 0)
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	// Opening proves the right to write, and gives a new file the user's usual permissions.
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if err = atomic.WriteFile(target, bytes.NewReader(data)); err != nil && isNew {
		_ = os.Remove(target)
	}
	return err
}
