package file

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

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
	info, err := f.Stat()
	switch {
	case err != nil || !info.Mode().IsRegular():
		return ReadAll(path, f)
	case info.Size() > MaxSize:
		return nil, tooLarge(path)
	}
	return readChunks(path, f, int(info.Size())+1)
}

// ReadAll is Read for a stream, such as standard input.
func ReadAll(name string, r io.Reader) ([]byte, error) { return readChunks(name, r, chunkSize) }

const chunkSize = 1 << 20

// readChunks copies nothing until the size is known to be within the limit, and nothing
// at all if the first chunk holds it. io.ReadAll would need twice the limit to refuse a stream.
func readChunks(name string, r io.Reader, first int) ([]byte, error) {
	var chunks [][]byte
	for size, total := first, 0; total <= MaxSize; size = chunkSize {
		chunk := make([]byte, size)
		n, err := io.ReadFull(r, chunk)
		chunks, total = append(chunks, chunk[:n]), total+n
		switch {
		case err == nil || total > MaxSize:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, failure(name, "read", err, "name a file")
		case len(chunks) == 1:
			return chunks[0], nil
		default:
			return slices.Concat(chunks...), nil
		}
	}
	return nil, tooLarge(name)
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
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return model.Diagnostic{
		File: path, Code: model.Code("cannot-" + verb), Cause: err,
		Problem: fmt.Sprintf("cannot %s it: %v", verb, err), Remedy: remedy,
	}
}
