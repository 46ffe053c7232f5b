package disk

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime lets a program that writes in several steps finish before its file is read.
	quietTime = 100 * time.Millisecond
	// folderCheck is how often Watch looks whether a folder is still the one that it watches.
	folderCheck = 500 * time.Millisecond
)

// Watch calls notify after something has happened to one of the paths, until
// the context ends; File.Changed tells whether it matters. It watches their
// folders, because editors save by renaming a new file over the old.
func Watch(ctx context.Context, paths []string, notify func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	w := folderWatch{watcher: watcher, paths: paths, folders: map[string]os.FileInfo{}, names: map[string]bool{}}
	if _, err := w.renew(); err != nil {
		return err
	}
	// The first call catches a change made before the watch began.
	quiet, check := time.NewTimer(quietTime), time.NewTicker(folderCheck)
	defer quiet.Stop()
	defer check.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if event.Has(fsnotify.Remove | fsnotify.Rename) {
				// A new folder may get the old one's number, and so look the same.
				delete(w.folders, filepath.Clean(event.Name))
			}
			if w.names[filepath.Base(event.Name)] {
				quiet.Reset(quietTime)
			}
		case <-watcher.Errors: // events may have been lost
			quiet.Reset(quietTime)
		case <-check.C:
			// A folder that is missing now may be there at the next check.
			if renewed, _ := w.renew(); renewed {
				quiet.Reset(quietTime)
			}
		case <-quiet.C:
			notify()
		}
	}
}

// folderWatch keeps a watcher on the folders of some paths. The system watches a folder and
// not its name, so one that is replaced, as by a checkout, has to be watched again.
type folderWatch struct {
	watcher *fsnotify.Watcher
	paths   []string
	folders map[string]os.FileInfo
	names   map[string]bool
}

// renew watches each folder that is not watched yet, and reports whether there was one.
func (w *folderWatch) renew() (renewed bool, failure error) {
	for _, path := range withLinkTargets(w.paths) {
		folder := filepath.Dir(path)
		w.names[filepath.Base(path)] = true
		now, err := os.Stat(folder)
		if err == nil && !os.SameFile(now, w.folders[folder]) {
			_ = w.watcher.Remove(folder) // fails if the old watch has ended by itself
			if err = w.watcher.Add(folder); err == nil {
				w.folders[folder], renewed = now, true
			}
		}
		if err != nil {
			failure = err
		}
	}
	return renewed, failure
}

func withLinkTargets(paths []string) []string {
	var all []string
	for _, path := range paths {
		all = append(all, path)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			all = append(all, target)
		}
	}
	return all
}
