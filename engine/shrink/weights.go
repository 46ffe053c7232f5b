package shrink

// weights maps the random keys of tuples to their weights, 1 unless set. It is
// an open hash table, several times faster here than a map since the keys need no hashing.
type weights struct {
	slots []slot
	used  int
}

type slot struct {
	key    uint64
	weight int32
}

func (w *weights) find(key uint64) *slot {
	for i := key; ; i++ {
		if s := &w.slots[i&uint64(len(w.slots)-1)]; s.weight == 0 || s.key == key {
			return s
		}
	}
}

func (w *weights) get(key uint64) int32 {
	if w.used == 0 {
		return 1
	}
	return max(1, w.find(key).weight)
}

func (w *weights) set(key uint64, weight int32) {
	if weight == 1 {
		return
	}
	if 4*w.used >= len(w.slots) {
		w.grow()
	}
	s := w.find(key)
	if s.weight == 0 {
		w.used++
	}
	*s = slot{key, weight}
}

func (w *weights) grow() {
	old := w.slots
	w.slots = make([]slot, max(1024, 2*len(old)))
	for _, s := range old {
		if s.weight != 0 {
			*w.find(s.key) = s
		}
	}
}
