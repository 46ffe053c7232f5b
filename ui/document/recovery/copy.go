package recovery

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// version changes whenever an older program would misread a copy. Copies of
// another version are left alone for the program that can read them.
const version = 1

const (
	copySuffix = ".json"
	lockSuffix = ".lock"
)

// Copy is one document's unsaved work.
type Copy struct {
	Version int
	// Kind says which sort of document can read Data.
	Kind string
	Name string
	// Paths are the document's files, as absolute paths; none if it was never saved.
	Paths []string
	// Stub is a file that opens the right sort of document, should those not do.
	Stub Stub
	Time time.Time
	Data json.RawMessage
}

// Stub is the name and content of a file.
type Stub struct {
	Name    string
	Content []byte
}

// Folder is where this user's copies belong.
func Folder() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "pairlab", "recovery"), nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "pairlab", "recovery"), nil
}

// Orphan is a copy whose program has ended.
type Orphan struct {
	Copy
	stem string
}

// Orphans lists the copies left behind in a folder, newest first.
func Orphans(folder string) []Orphan {
	entries, _ := os.ReadDir(folder) // no folder, no copies
	var orphans []Orphan
	for _, entry := range entries {
		name, isCopy := strings.CutSuffix(entry.Name(), copySuffix)
		if !isCopy {
			continue
		}
		if orphan := (Orphan{stem: filepath.Join(folder, name)}); orphan.read() {
			orphans = append(orphans, orphan)
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans
}

func (o *Orphan) read() bool {
	held, err := lock(o.stem)
	if err != nil {
		return false
	}
	defer func() { _ = held.Close() }()
	data, err := os.ReadFile(o.stem + copySuffix)
	return err == nil && json.Unmarshal(data, &o.Copy) == nil && o.Version == version
}

// Discard deletes the copy.
func (o Orphan) Discard() error { return remove(o.stem) }

func remove(stem string) error {
	for _, suffix := range []string{copySuffix, lockSuffix} {
		if err := os.Remove(stem + suffix); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// lock takes a copy's lock, without waiting, until the returned file is closed.
func lock(stem string) (*os.File, error) {
	f, err := os.OpenFile(stem+lockSuffix, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := tryLock(f); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}
