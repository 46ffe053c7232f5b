package file

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"pairlab/model"
)

// MaxSize is the most bytes read from one file. A suite of 100,000 rows by
// 100 factors takes under half of it.
const MaxSize = 256 << 20

// Read returns a file's bytes.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, failure(path, "read", err, "check the name and the folder")
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, tooLarge(path)
	}
	return ReadAll(path, f)
}

// ReadAll is Read for a stream, such as standard input.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, failure(name, "read", err, "name a file")
	}
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	return data, nil
}

// ReadText reads and decodes a file.
func ReadText(path string, enc Encoding) (Text, error) {
	data, err := Read(path)
	if err != nil {
		return Text{}, err
	}
	return Decode(data, enc)
}

func tooLarge(name string) error {
	return model.Diagnostic{
		File: name, Code: "too-large",
		Problem: fmt.Sprintf("the file is over the limit of %d MiB", MaxSize>>20),
		Remedy:  "split it into smaller files",
	}
}

// failure words a system error for users, and keeps it for errors.Is.
func failure(path, verb string, err error, remedy string) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return model.Diagnostic{
		File: path, Code: model.Code("cannot-" + verb), Cause: err,
		Problem: fmt.Sprintf("cannot %s it: %v", verb, err), Remedy: remedy,
	}
}
