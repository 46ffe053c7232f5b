package recovery

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/natefinch/atomic"
)

// delay gathers a burst of keystrokes into one write.
const delay = 500 * time.Millisecond

// Snapshot makes a copy. It runs on another goroutine, so it may read only
// what never changes.
type Snapshot func() (Copy, error)

// Keeper writes one program's copy in the background. It is safe for concurrent use.
type Keeper struct {
	stem string

	mu      sync.Mutex // guards the next three, and is never held over a write
	latest  Snapshot
	timer   *time.Timer // not nil while latest waits to be written
	failure error

	writing sync.Mutex // guards held and the files
	held    *os.File
}

// NewKeeper returns a keeper that touches the folder only once there is work to keep.
func NewKeeper(folder string) *Keeper { return &Keeper{stem: filepath.Join(folder, rand.Text())} }

// Keep has the snapshot written shortly, and returns at once. A nil snapshot
// says that nothing is unsaved, and deletes the copy.
func (k *Keeper) Keep(snapshot Snapshot) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.latest = snapshot
	if k.timer == nil {
		k.timer = time.AfterFunc(delay, func() { _ = k.Flush() }) // Err has the failure
	}
}

// Err is why the last write failed, or nil.
func (k *Keeper) Err() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.failure
}

// Flush does now what Keep has put off.
func (k *Keeper) Flush() error {
	k.writing.Lock()
	defer k.writing.Unlock()
	k.mu.Lock()
	snapshot, timer := k.latest, k.timer
	k.timer = nil
	k.mu.Unlock()
	if timer == nil {
		return k.Err()
	}
	timer.Stop()
	err := k.write(snapshot)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.failure = err
	return err
}

// Close flushes, and leaves any copy for the next start to offer.
func (k *Keeper) Close() error {
	err := k.Flush()
	k.writing.Lock()
	defer k.writing.Unlock()
	return errors.Join(err, k.unlock())
}

func (k *Keeper) unlock() error {
	if k.held == nil {
		return nil
	}
	held := k.held
	k.held = nil
	return held.Close()
}

func (k *Keeper) write(snapshot Snapshot) error {
	if snapshot == nil {
		if k.held == nil {
			return nil
		}
		return errors.Join(k.unlock(), remove(k.stem))
	}
	c, err := snapshot()
	if err != nil {
		return err
	}
	c.Version, c.Time = version, time.Now()
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if k.held == nil {
		if err := os.MkdirAll(filepath.Dir(k.stem), 0o700); err != nil {
			return err
		}
		if k.held, err = lock(k.stem); err != nil {
			return err
		}
	}
	return atomic.WriteFile(k.stem+copySuffix, bytes.NewReader(data))
}
