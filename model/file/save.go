package file

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Save replaces a file's content whole or not at all. It keeps the file's permissions,
// owner and links, and refuses a read-only file. A stream such as /dev/stdout is added to.
func Save(path string, data []byte) error {
	if err := save(path, data); err != nil {
		return failure(path, "write", err,
			"the file is unchanged: check its folder, permissions and free space, or pick another name")
	}
	return nil
}

// IsStored reports whether a path names a file whose content Save would replace: not a device, a pipe or an open stream.
func IsStored(path string) bool {
	info, err := os.Stat(path)
	_, isStream := descriptorOf(path)
	return err == nil && info.Mode().IsRegular() && !isStream
}

func save(path string, data []byte) (err error) {
	if descriptor, isStream := descriptorOf(path); isStream {
		return writeStream(descriptor, data)
	}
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
	if !isNew && mustStayInPlace(f) {
		return errors.Join(writeInPlace(f, info.Size(), data), f.Close())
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

// writeInPlace claims the space past the old end first, so that a full disk leaves the old content whole.
func writeInPlace(f *os.File, oldSize int64, data []byte) error {
	overlap := min(oldSize, int64(len(data)))
	if _, err := f.WriteAt(data[overlap:], overlap); err != nil {
		return errors.Join(err, f.Truncate(oldSize))
	}
	if _, err := f.WriteAt(data[:overlap], 0); err != nil {
		return err
	}
	return errors.Join(f.Truncate(int64(len(data))), f.Sync())
}
