// Package save is the one way in which a command or an export writes a file.
//
// It replaces a file unasked only if nothing of the user's would be lost. That
// is so if the file is just as the same call last wrote it, or if its content is
// all of the kind that the call writes. What cannot be read is not replaced,
// and neither is what may be a person's work.
//
// Beside the file itself it touches only pairlab's folder in the user's cache,
// where it keeps a digest of what it wrote.
package save
