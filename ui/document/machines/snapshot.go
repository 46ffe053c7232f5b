package machines

import (
	"encoding/json"
	"errors"
	"slices"

	"pairlab/ui/document"
)

// recoveryCopy is the text, the tests and the settings.
type recoveryCopy struct {
	Text  json.RawMessage
	Tests struct {
		Settings Settings
		Entries  []Entry
		ByHand   bool `json:"Held"`
	}
}

// Snapshot implements document.Document.
func (d *Document) Snapshot() func() ([]byte, error) {
	s, encodeText := d.Now(), d.Core.Snapshot()
	return func() (_ []byte, err error) {
		var kept recoveryCopy
		if kept.Text, err = encodeText(); err != nil {
			return nil, err
		}
		kept.Tests.Settings, kept.Tests.Entries, kept.Tests.ByHand = s.settings, s.suite.entries, s.suite.byHand
		return json.Marshal(kept)
	}
}

// Restore implements document.Document.
func (d *Document) Restore(data []byte) error {
	var kept recoveryCopy
	err := json.Unmarshal(data, &kept)
	if err == nil && slices.ContainsFunc(kept.Tests.Entries, func(e Entry) bool { return e.Cut < 0 || e.Kept() < 0 }) {
		err = errors.New("a test has more removed steps than steps")
	}
	if err != nil {
		return document.Damaged(err)
	}
	turn := d.Turn()
	if err := d.Core.Restore(kept.Text); err != nil {
		return err
	}
	next := d.Now()
	next.settings, next.suite = kept.Tests.Settings, &suite{entries: kept.Tests.Entries, byHand: kept.Tests.ByHand}
	if d.Turn() == turn {
		d.Do(document.RecoverLabel, next.narrowed())
	} else {
		d.Extend(next.narrowed())
	}
	return nil
}
