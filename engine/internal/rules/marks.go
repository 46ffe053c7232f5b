package rules

// marks is a set of small integers that is emptied in constant time.
type marks struct {
	stamps []uint64
	now    uint64
}

// reset empties the set and makes room for the integers below size.
func (m *marks) reset(size int) {
	if len(m.stamps) < size {
		m.stamps = make([]uint64, max(size, 2*len(m.stamps)))
	}
	m.now++
}

func (m *marks) has(i int) bool { return m.stamps[i] == m.now }

// add reports whether i is new.
func (m *marks) add(i int) bool {
	fresh := !m.has(i)
	m.stamps[i] = m.now
	return fresh
}
