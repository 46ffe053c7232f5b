package engine

import (
	"context"
	"sync"
)

// cached is a value that is worked out on the first request. Goroutines may share it.
type cached[T any] struct {
	mu    sync.Mutex
	known bool
	value T
	// working is closed when the goroutine that is at work on the value ends. It is nil while none is.
	working chan struct{}
}

// peek returns the value if it is known.
func (c *cached[T]) peek() (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.value, c.known
}

// get returns the value. A result that the context cut short is returned, and not kept.
func (c *cached[T]) get(ctx context.Context, compute func(context.Context) T) T {
	c.mu.Lock()
	for c.working != nil {
		working := c.working
		c.mu.Unlock()
		select {
		case <-working:
			c.mu.Lock()
		case <-ctx.Done():
			return compute(ctx)
		}
	}
	if c.known {
		defer c.mu.Unlock()
		return c.value
	}
	c.working = make(chan struct{})
	c.mu.Unlock()

	value := compute(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.working)
	c.value, c.known, c.working = value, ctx.Err() == nil, nil
	return value
}
