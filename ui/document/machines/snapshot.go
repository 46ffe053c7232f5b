package machines

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// testsCopy is the tests and settings in a recovery copy.
type testsCopy struct {
	Settings Settings
	Entries  []Entry
	Held     bool
}

// Snapshot returns a function that may later, on any goroutine, encode the tests and settings as they are now.
func (d *Document) Snapshot() func() ([]byte, error) {
	s := d.now()
	return func() ([]byte, error) { return json.Marshal(testsCopy{s.settings, s.suite.entries, s.suite.held}) }
}

// Restore takes the tests and settings of a snapshot.
func (d *Document) Restore(data []byte) error {
	var kept testsCopy
	err := json.Unmarshal(data, &kept)
	if err == nil && slices.ContainsFunc(kept.Entries, func(e Entry) bool { return e.Cut < 0 || e.Kept() < 0 }) {
		err = errors.New("a test has more removed steps than steps")
	}
	if err != nil {
		return fmt.Errorf("the recovery copy is damaged: %w", err)
	}
	next := d.now()
	next.settings, next.suite = kept.Settings, &suite{entries: kept.Entries, held: kept.Held}
	d.do("recover the tests", next.narrowed())
	return nil
}
