package process

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// RunAll runs the commands in order, up to jobs at a time, and returns when none
// is running. It calls done as each ends, never twice at once. After ctx ends it
// starts no more.
func RunAll(ctx context.Context, commands []Command, jobs int, done func(index int, r Result)) {
	var (
		running   errgroup.Group
		reporting sync.Mutex
	)
	running.SetLimit(max(jobs, 1))
	for i, command := range commands {
		if ctx.Err() != nil {
			break
		}
		running.Go(func() error {
			result := command.Run(ctx)
			reporting.Lock()
			defer reporting.Unlock()
			done(i, result)
			return nil
		})
	}
	_ = running.Wait() // results carry the failures
}
