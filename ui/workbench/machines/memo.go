package machines

// memo keeps what a view has measured for one key, such as the machine. Work that may be slow belongs in a jobs.Value.
type memo[K comparable, V any] struct {
	key   K
	value V
	known bool
}

func (m *memo[K, V]) get(key K, measure func(K) V) V {
	if !m.known || m.key != key {
		*m = memo[K, V]{key, measure(key), true}
	}
	return m.value
}
