package metamorphic

import (
	"errors"
	"os"
	"sync/atomic"
)

// heldOutput is the most bytes of output that stay in memory. Every output is
// kept to the end, since no input may be run twice, so the rest go to files.
const heldOutput = 8 << 20

// spool keeps what the runs have printed.
type spool struct {
	folder string
	size   atomic.Int64
}

// printed is one run's output, or the file that holds it.
type printed struct{ text, path string }

func (s *spool) keep(text string) (printed, error) {
	const notWorthAFile = 256
	if len(text) <= notWorthAFile || s.size.Add(int64(len(text))) <= heldOutput {
		return printed{text: text}, nil
	}
	file, err := os.CreateTemp(s.folder, "output")
	if err != nil {
		return printed{}, err
	}
	_, err = file.WriteString(text)
	return printed{path: file.Name()}, errors.Join(err, file.Close())
}

func (p printed) read() (string, error) {
	if p.path == "" {
		return p.text, nil
	}
	data, err := os.ReadFile(p.path)
	return string(data), err
}
