package process

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// Output is what a command wrote to one stream.
type Output struct {
	// Text is all of it or, if Cut, its start and its end around a line that says so.
	Text string
	// Size is how many bytes were written.
	Size int64
	Cut  bool
}

// capture keeps the start and the end of a stream, where a program says what it
// was doing and why it stopped.
type capture struct {
	limit      int
	head, tail []byte
	size       int64
}

func (c *capture) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	toHead := min(len(p), c.limit/2-len(c.head))
	c.head = append(c.head, p[:toHead]...)
	if len(c.tail) > c.limit {
		c.tail = append(c.tail[:0], c.last(c.tail)...)
	}
	c.tail = append(c.tail, c.last(p[toHead:])...)
	return len(p), nil
}

// last is as much of the end of p as the tail may keep.
func (c *capture) last(p []byte) []byte { return p[max(0, len(p)-(c.limit-c.limit/2)):] }

func (c *capture) output() Output {
	head, tail := string(c.head), string(c.last(c.tail))
	if c.size <= int64(c.limit) {
		return Output{Text: head + tail, Size: c.size}
	}
	gap := "\n" + cutNotice(c.size) + "\n"
	return Output{Text: strings.ToValidUTF8(head+gap+tail, ""), Size: c.size, Cut: true}
}

func cutNotice(size int64) string {
	return fmt.Sprintf("[output cut: %s in all]", humanize.Bytes(uint64(size)))
}
