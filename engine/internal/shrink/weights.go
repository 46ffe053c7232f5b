package shrink

const (
	// firstWeight is where each tuple starts; it is high so that a pace can be a small part of it.
	firstWeight int32 = 128
	// A walk starts afresh once a tuple is this heavy, long before a sum of weights could overflow.
	heaviest = firstWeight << 13
)

// paces is how fast weights may grow. Where tuples are all alike, fast weights are mere noise;
// under dense rules, slow ones never single out the hard tuples. So a team tries several.
var paces = [...]int32{1, 4, 16, 64, 256}

// weights maps the random keys of tuples to their weights, firstWeight unless set. It is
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
		return firstWeight
	}
	return max(firstWeight, w.find(key).weight)
}

func (w *weights) set(key uint64, weight int32) {
	if weight == firstWeight {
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
