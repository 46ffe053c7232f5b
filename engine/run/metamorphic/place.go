package metamorphic

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"pairlab/model/file"
)

// Place is where a .rel file's tables, models and commands are found.
type Place struct {
	// Folder is what paths are relative to, and where commands run.
	Folder string
	// FS, if set, holds the files instead, as for a sample.
	FS       fs.FS
	Encoding file.Encoding
}

func (p Place) path(name string) string {
	if p.FS != nil || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Folder, name)
}

func (p Place) read(name string) ([]byte, error) {
	if p.FS != nil {
		return fs.ReadFile(p.FS, name)
	}
	return file.Read(p.path(name))
}

// has reports whether a program is in the folder or on the search path.
func (p Place) has(program string) bool {
	_, inFolder := os.Stat(p.path(program))
	_, onPath := exec.LookPath(program)
	return inFolder == nil || onPath == nil
}
