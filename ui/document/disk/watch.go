package disk

import (
	"context"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietTime lets a program that writes in several steps finish before its file is read.
const quietTime = 100 * time.Millisecond

// Watch calls notify after something has happened to one of the paths, until
// the context ends; File.Changed tells whether it matters. It watches their
// folders, because editors save by renaming a new file over the old.
func Watch(ctx context.Context, paths []string, notify func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	names := map[string]bool{}
	for _, path := range withLinkTargets(paths) {
		names[filepath.Base(path)] = true
		if err := watcher.Add(filepath.Dir(path)); err != nil {
			return err
		}
	}
	// The first call catches a change made before the watch began.
	quiet := time.NewTimer(quietTime)
	defer quiet.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if names[filepath.Base(event.Name)] {
				quiet.Reset(quietTime)
			}
		case <-watcher.Errors: // events may have been lost
			quiet.Reset(quietTime)
		case <-quiet.C:
			notify()
		}
	}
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
