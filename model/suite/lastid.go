package suite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model/file"
)

// A table has no place to say that its highest ID once belonged to a row which
// is now gone. While that is so, a small hidden file beside it holds that ID.

func lastIDPath(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".last-id")
}

// LastID lists the IDs that SaveLastID has noted for a suite's file.
func LastID(path string) []string {
	if info, err := os.Stat(lastIDPath(path)); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := file.Read(lastIDPath(path))
	return highest(strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' }))
}

// SaveLastID follows a save of the suite to a path. It notes those of the used
// IDs that are higher than any in the file, or removes the note if there is none.
func (s *Suite) SaveLastID(path string, used []string) error {
	var gone []string
	if s.saves(s.column(idRole)) {
		saved := s.Only(func(r Row) bool { return !r.Removed }).IDs()
		gone = slices.DeleteFunc(highest(slices.Concat(saved, used)), func(id string) bool { return slices.Contains(saved, id) })
	}
	if len(gone) > 0 {
		return file.Save(lastIDPath(path), []byte(strings.Join(gone, "\n")+"\n"))
	}
	if err := os.Remove(lastIDPath(path)); LastID(path) != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
