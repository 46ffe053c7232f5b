package disk

// Part is a piece of a document that has a file of its own, such as a model or its suite.
type Part interface {
	// Noun is the part's word in a message, as "model".
	Noun() string
	// Path is empty until the part has a file.
	Path() string
	// Suggest proposes a path for its first save.
	Suggest() string
	// Dirty reports whether it has edits that are not saved.
	Dirty() bool
	// Wanted reports whether saving the document should write it, though it may not be dirty.
	Wanted() bool
	// Changed reports whether someone else has changed its file.
	Changed() bool
	// Save makes the path its file; see File.Save.
	Save(path string, force bool) error
	// Reload takes in its file as one undo step.
	Reload() error
}
