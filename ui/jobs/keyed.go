package jobs

import "context"

// Keyed is work that is done once for each key. The key holds all that the work
// depends on. The zero value is ready to use; do not copy it afterwards.
type Keyed[K comparable] struct {
	key K
	job *Job
}

// Run starts the work for a key, unless it is running or done. A job for another key is cancelled.
// Only when work must start is prepare called, on the owner's goroutine, so it may copy the owner's state.
// With a nil prepare, a job for this key may go on, but none starts.
func (k *Keyed[K]) Run(s *Scheduler, key K, prepare func() Work) {
	if k.Running(key) || k.Done(key) {
		return
	}
	k.Cancel()
	if prepare != nil {
		k.key, k.job = key, s.launch(k, prepare())
	}
}

// Running reports whether the work for a key has started and has yet to deliver its result.
func (k *Keyed[K]) Running(key K) bool { return k.job.running() && k.key == key }

// Done reports whether the work for a key has delivered its result.
func (k *Keyed[K]) Done(key K) bool { return k.job != nil && k.job.done && k.key == key }

// Cancel ends any job and forgets its key, so that the next Run starts again.
func (k *Keyed[K]) Cancel() {
	if k.job != nil {
		k.job.scheduler.stop(k)
	}
	*k = Keyed[K]{}
}

// Value is a result that is computed in the background from a state. Ask for it each time that
// it is needed, also while drawing: its job is cancelled when a whole frame goes by without a call.
// The zero value is ready to use; do not copy it afterwards.
type Value[K comparable, V any] struct {
	work Keyed[K]
	// key is what value was computed from. It is complete unless it is a progress report.
	key             K
	value           V
	known, complete bool
}

// Get returns the value for a key. Until that is ready, it returns the last value that it had,
// for any key, and false. compute runs on another goroutine, so it must read nothing that may change.
func (v *Value[K, V]) Get(s *Scheduler, key K, compute func(context.Context) V) (value V, ready bool) {
	return v.Stream(s, key, func(ctx context.Context, _ func(V)) V { return compute(ctx) })
}

// Stream is Get for work that reports values on its way. They are returned as not ready.
func (v *Value[K, V]) Stream(s *Scheduler, key K, compute func(ctx context.Context, progress func(V)) V) (value V, ready bool) {
	if v.complete && v.key == key {
		v.work.Cancel()
		return v.value, true
	}
	v.work.Run(s, key, func() Work {
		store := func(value V, complete bool) func() {
			return func() { v.key, v.value, v.known, v.complete = key, value, true, complete }
		}
		return func(ctx context.Context, job *Job) func() {
			return store(compute(ctx, func(value V) { job.Progress(store(value, false)) }), true)
		}
	})
	v.work.job.onDemand, v.work.job.asked = true, true
	return v.value, false
}

// Last returns the latest value and the key that it belongs to, and starts nothing.
func (v *Value[K, V]) Last() (key K, value V, known bool) { return v.key, v.value, v.known }

// Reset cancels any job and frees the value.
func (v *Value[K, V]) Reset() {
	v.work.Cancel()
	*v = Value[K, V]{}
}
