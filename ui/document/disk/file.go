package disk

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pairlab/model/file"
)

// ErrChanged refuses a save that would overwrite what this program has not read.
var ErrChanged = errors.New("changed on disk")

// File is a path and a digest of what was last read from it or written to it.
// Contents are compared, not times, which coarse clocks and checkouts upset.
// The zero File belongs to a document that has never been saved.
type File struct {
	Path string
	// Digest is empty where no file is expected at Path.
	Digest string
}

// Open reads a file.
func Open(path string) (File, []byte, error) {
	data, err := file.Read(path)
	return File{path, digest(data)}, data, err
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Changed reports whether the path holds something that has not been read. A
// file that is gone holds nothing to lose.
func (f File) Changed() bool {
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return false
	}
	now, _, err := Open(f.Path)
	return err != nil || now.Digest != f.Digest
}

// Save writes data to a path atomically, and makes that the file. Unless force
// is set, it returns ErrChanged where the path holds something unread.
func (f *File) Save(path string, data []byte, force bool) error {
	target := *f
	if !Same(path, f.Path) {
		target = File{Path: path}
	}
	if !force && target.Changed() {
		return fmt.Errorf("%s: %w", path, ErrChanged)
	}
	if err := file.Save(path, data); err != nil {
		return err
	}
	*f = File{path, digest(data)}
	return nil
}

// Absolute returns the file under a path that holds from any folder.
func (f File) Absolute() File {
	if abs, err := filepath.Abs(f.Path); err == nil && f.Path != "" {
		f.Path = abs
	}
	return f
}

// Same reports whether two paths name one file, which need not exist.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return a != "" && File{Path: a}.Absolute() == File{Path: b}.Absolute()
}
