package save

import (
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"pairlab/model"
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

// rowSet holds short digests of a table's rows.
type rowSet map[string]bool

// rowKeys gives each row a short digest of the cells that set its test up.
func rowKeys(t *model.Table) []string {
	var columns []int
	for column, title := range t.Header {
		if model.KindOfTitle(title) == model.PlainTitle {
			columns = append(columns, column)
		}
	}
	keys := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		hash := fnv.New32()
		for _, column := range columns {
			_, _ = io.WriteString(hash, strings.TrimSpace(row[column])+"\x00") // a hash never fails
		}
		keys[i] = strconv.FormatUint(uint64(hash.Sum32()), 36)
	}
	return keys
}

// remember may fail in silence, since the content is then judged by itself.
func (t Target) remember(data []byte, o Output) {
	// Nobody adds rows by hand to a longer table.
	const mostRows = 2000
	path, key, ok := t.note()
	if !ok || !file.IsStored(t.Path) || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	note := key + " " + t.stamp(data) + "\n"
	if o.Table != nil && len(o.Table.Rows) <= mostRows {
		note += strings.Join(rowKeys(o.Written(o.Format)), " ")
	}
	_ = os.WriteFile(path, []byte(note), 0o600)
}

// history also gives the rows that were written, if the file has changed since.
func (t Target) history(data []byte) (history, rowSet) {
	path, key, ok := t.note()
	if !ok {
		return unknown, nil
	}
	note, _ := os.ReadFile(path)
	rest, found := strings.CutPrefix(string(note), key+" ")
	stamp, keys, _ := strings.Cut(rest, "\n")
	switch {
	case !found:
		return unknown, nil
	case stamp == t.stamp(data):
		return untouched, nil
	}
	written := rowSet{}
	for key := range strings.FieldsSeq(keys) {
		written[key] = true
	}
	return changed, written
}
