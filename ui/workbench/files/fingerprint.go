package files

import "crypto/sha256"

// Fingerprint is the same for two states of a document exactly if they have the same content and settings.
type Fingerprint [sha256.Size]byte

// Fingerprint is that of the document as it is now.
func (a *Actions) Fingerprint() Fingerprint {
	// A document that cannot be encoded still differs from each that can.
	data, _ := a.doc.Snapshot()()
	return sha256.Sum256(data)
}

// OnDisk reports whether any part of the document has a file.
func (a *Actions) OnDisk() bool { return len(a.paths()) > 0 }
