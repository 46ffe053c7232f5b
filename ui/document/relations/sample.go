package relations

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/file"
	"pairlab/samples"
)

// besideSample finds a file beside one that is not on the disk, or else among
// the samples, which is all that a recovered sample has.
type besideSample struct {
	fsys fs.FS
	path string
}

func (b besideSample) Open(name string) (fs.File, error) {
	if f, err := b.fsys.Open(path.Join(path.Dir(b.path), name)); err == nil {
		return f, nil
	}
	if f, err := samples.FS.Open(path.Join("relations", name)); err == nil {
		return f, nil
	}
	return nil, fmt.Errorf("the sample has no file %s; s saves the sample in a folder, where it can use your files", name)
}

func (d *Document) place() metamorphic.Place {
	if d.sample != nil {
		return metamorphic.Place{FS: d.sample}
	}
	return metamorphic.Place{Folder: filepath.Dir(d.Path()), Encoding: d.encoding}
}

// UnpackSample puts a sample's tables and models beside it once it is saved. It replaces no file.
func (d *Document) UnpackSample() (failure error) {
	sample := d.sample
	if sample == nil || d.File().Path == "" {
		return nil
	}
	d.sample = nil
	for _, name := range d.Source().Paths() {
		target := filepath.Join(d.Folder(), name)
		data, err := fs.ReadFile(sample, name)
		if _, there := os.Lstat(target); err == nil && filepath.IsLocal(name) && errors.Is(there, fs.ErrNotExist) {
			failure = errors.Join(failure, file.Save(target, data))
		}
	}
	return failure
}
