package save

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pairlab/model/file"
)

// history is what is known of where a file's content came from. No content can
// show that a text is an earlier output, once the template or the model has changed.
type history int

const (
	// unknown is for a file that pairlab did not write here, as after a fresh checkout.
	unknown history = iota
	// untouched is for a file that is just as the same call wrote it.
	untouched
	// changed is for a file that pairlab wrote, and something else has written since.
	changed
)

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// note gives the file that holds the digest of a target, and the target's key in it.
// Short names bound the size of the folder; a target that loses its note is only unknown.
func (t Target) note() (path, key string, ok bool) {
	cache, cacheErr := os.UserCacheDir()
	absolute, err := filepath.Abs(t.Path)
	if cacheErr != nil || err != nil || t.Call == "" {
		return "", "", false
	}
	key = digest([]byte(absolute))
	return filepath.Join(cache, "pairlab", "written", key[:4]), key, true
}

func (t Target) stamp(data []byte) string { return digest([]byte(t.Call)) + " " + digest(data) }

// remember may fail in silence, since the content is then judged by itself.
func (t Target) remember(data []byte) {
	if path, key, ok := t.note(); ok && file.IsStored(t.Path) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, []byte(key+" "+t.stamp(data)), 0o600)
	}
}

func (t Target) history(data []byte) history {
	path, key, ok := t.note()
	if !ok {
		return unknown
	}
	note, _ := os.ReadFile(path)
	switch stamp, found := strings.CutPrefix(string(note), key+" "); {
	case !found:
		return unknown
	case stamp == t.stamp(data):
		return untouched
	}
	return changed
}
