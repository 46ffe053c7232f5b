package process

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// drainTime is how long to wait for the end of the output after a command has
// ended. Only a process that left the command's group can hold it open so long.
const drainTime = time.Second

// streams feeds and drains a command. os/exec could, but its Wait would then
// wait for background processes too, which must be killed first.
type streams struct {
	stdout, stderr capture
	ours, theirs   []*os.File
	copying        sync.WaitGroup
}

func connect(cmd *exec.Cmd, stdin []byte, limit int) (*streams, error) {
	s := &streams{stdout: capture{limit: limit}, stderr: capture{limit: limit}}
	var err error
	if cmd.Stdout, err = s.drain(&s.stdout); err == nil {
		cmd.Stderr, err = s.drain(&s.stderr)
	}
	if err == nil && len(stdin) > 0 {
		cmd.Stdin, err = s.feed(stdin)
	}
	if err != nil {
		s.handOver()
		s.finish()
		return nil, err
	}
	return s, nil
}

func (s *streams) drain(into *capture) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.ours, s.theirs = append(s.ours, r), append(s.theirs, w)
	s.copying.Go(func() { _, _ = io.Copy(into, r) }) // fails only when finish gives up
	return w, nil
}

func (s *streams) feed(data []byte) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.ours, s.theirs = append(s.ours, w), append(s.theirs, r)
	s.copying.Go(func() {
		_, _ = w.Write(data) // a program need not read its input
		_ = w.Close()
	})
	return r, nil
}

// handOver closes our copies of the command's ends, so that each stream ends when the command does.
func (s *streams) handOver() { closeAll(s.theirs) }

func (s *streams) finish() (stdout, stderr Output) {
	giveUp := time.AfterFunc(drainTime, func() { closeAll(s.ours) })
	s.copying.Wait()
	giveUp.Stop()
	closeAll(s.ours)
	return s.stdout.output(), s.stderr.output()
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close() // a pipe holds nothing that closing could lose
	}
}
