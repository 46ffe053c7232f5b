package process

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"
)

// interruption is the cause of a context that a signal has ended.
type interruption struct{ signal os.Signal }

func (i interruption) Error() string { return "stopped by the signal " + i.signal.String() }

func (interruption) Unwrap() error { return context.Canceled }

// UntilSignal gives a context that ends when one of some signals arrives. A signal that was
// ignored when pairlab started, as SIGHUP is under nohup, stays ignored, in the commands that it runs too.
func UntilSignal(parent context.Context, signals ...os.Signal) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(parent)
	arrived := make(chan os.Signal, 1)
	for _, s := range signals {
		if !signal.Ignored(s) {
			signal.Notify(arrived, s)
		}
	}
	go func() {
		select {
		case s := <-arrived:
			cancel(interruption{s})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(arrived)
		cancel(nil)
	}
}

// EndBySignal ends this process by the signal that ended a context from UntilSignal, if one did.
// Only then does a shell leave its loop or script. It returns where a process cannot signal itself, as on Windows.
func EndBySignal(ctx context.Context) {
	cause, interrupted := errors.AsType[interruption](context.Cause(ctx))
	if !interrupted {
		return
	}
	signal.Reset(cause.signal)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(cause.signal) == nil {
		time.Sleep(time.Second) // the signal may arrive on another thread
	}
}
