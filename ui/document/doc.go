// Package document is the core that every open document shares: its text and
// file, undo and drafts, its problems, saving, and the copy that recovers it.
//
// A kind of document defines an immutable state and embeds a Core of it; see
// the subpackages factors, machines and relations. Each keeps its own list of
// tests, which it attaches as a second part to save. Undo is a list of states,
// so a job may read one from any goroutine.
//
// Package disk does the reading, writing and watching, and package recovery
// keeps the copies. Nothing here knows of the screen.
package document
