// Package files gives every mode of the workbench the same file actions: save,
// save as, export, copy, editing in $EDITOR, reloading what changes on disk, and
// recovery after a crash.
//
// A mode embeds Actions and describes its document; Text does that for a
// document that is one text file. The package asks the questions, and leaves
// reading and writing to the document.
package files
