package algebra

import "slices"

// vector has room for the highest strength; coordinates past t are zero.
type vector [maxStrength]element

// placer is the working memory for placing one column of a hash family. Each set
// of t-1 other columns spans a hyperplane in each layer, and the column must
// stay off at least one of them.
type placer struct {
	// normals holds each layer's hyperplanes; a zero normal marks a set that is dependent already.
	normals [][]vector
	// free has, for each set, a bit for each layer in which the column is off the hyperplane.
	free []uint64
	// critical is the hyperplanes of one layer that no other layer makes up for.
	critical []vector
	work     int
}

const (
	// placeAttempts is how many starting points a column gets, and
	// linesPerLayer along how many lines each of its vectors then slides.
	placeAttempts = 6
	linesPerLayer = 12
)

// findNormals lists the hyperplanes, in the order of subsets.
func (s *familySearch) findNormals(others [][]element) {
	if s.normals == nil {
		s.normals = make([][]vector, s.layers)
	}
	var whole [maxStrength]vector
	for i := range s.t {
		whole[i][i] = 1
	}
	for layer := range s.normals {
		s.normals[layer] = s.normals[layer][:0]
		s.narrow(layer, &whole, s.t, others)
		s.work += 3 * s.t * len(s.normals[layer])
	}
	s.free = slices.Grow(s.free[:0], len(s.normals[0]))[:len(s.normals[0])]
}

// narrow takes a basis of the vectors at right angles to the columns chosen so
// far, and chooses each next column in turn until one vector is left.
func (s *familySearch) narrow(layer int, basis *[maxStrength]vector, rank int, rest [][]element) {
	if rank == 1 {
		s.normals[layer] = append(s.normals[layer], basis[0])
		return
	}
	f := s.field
	for i := 0; i+rank-1 <= len(rest); i++ {
		var dots vector
		pivot := -1
		for b := range rank {
			dots[b] = f.dot(s.layer(rest[i], layer), basis[b][:])
			if dots[b] != 0 {
				pivot = b
			}
		}
		var next [maxStrength]vector
		for b, n := 0, 0; b < rank && pivot >= 0; b++ {
			if b == pivot {
				continue
			}
			scale := &f.products[f.negated[f.div(dots[b], dots[pivot])]]
			for x := range s.t {
				next[n][x] = f.add(basis[b][x], scale[basis[pivot][x]])
			}
			n++
		}
		s.narrow(layer, &next, rank-1, rest[i+1:])
	}
}

// place returns the best vectors that it finds for the column, other than the old ones.
func (s *familySearch) place(old []element) []element {
	var best []element
	fewest := countless
	for attempt := 0; attempt < placeAttempts && fewest > 0; attempt++ {
		column := s.startingPoint(old, attempt)
		s.measure(column)
		failures, first := 0, s.random.IntN(s.layers)
		for i := range s.layers + 1 {
			failures = s.slide(column, (first+i)%s.layers)
			if failures == 0 {
				break
			}
		}
		if best == nil || failures < fewest && !slices.Equal(column, old) {
			best, fewest = column, failures
			if slices.Equal(column, old) {
				fewest = countless
			}
		}
		if s.work > turnWork*10 {
			break
		}
	}
	return best
}

// startingPoint is the old column at first, then that with a new layer, then a wholly new one.
func (s *familySearch) startingPoint(old []element, attempt int) []element {
	column := make([]element, s.layers*s.t)
	for i := range column {
		column[i] = element(s.random.IntN(s.v))
		if i%s.t < s.shared {
			column[i] = column[i%s.t]
		}
	}
	if old == nil || attempt >= placeAttempts/2 {
		return column
	}
	fresh := slices.Clone(old)
	if attempt > 0 {
		layer := s.random.IntN(s.layers)
		copy(s.layer(fresh, layer)[s.shared:], s.layer(column, layer)[s.shared:])
	}
	return fresh
}

func (s *familySearch) measure(column []element) {
	for layer := range s.layers {
		s.measureLayer(column, layer)
	}
}

func (s *familySearch) measureLayer(column []element, layer int) {
	point, bit := s.layer(column, layer), uint64(1)<<layer
	for set := range s.free {
		s.free[set] &^= bit
		if s.field.dot(point, s.normals[layer][set][:]) != 0 {
			s.free[set] |= bit
		}
	}
	s.work += s.t * len(s.free)
}

// slide moves one layer's vector along random lines, each time to the point on
// the fewest critical hyperplanes, and returns how many sets then stay dependent.
func (s *familySearch) slide(column []element, layer int) (failures int) {
	s.critical = s.critical[:0]
	for set, free := range s.free {
		if free&^(1<<layer) == 0 {
			s.critical = append(s.critical, s.normals[layer][set])
		}
	}
	f, point := s.field, s.layer(column, layer)
	// Where the other layers leave few hyperplanes, lines are cheap beside the rest of the step.
	lines := max(linesPerLayer, len(s.free)/(len(s.critical)+1))
	for range min(lines, power(s.v, s.t-s.shared-1)) {
		var direction vector
		for x := s.shared; x < s.t; x++ {
			direction[x] = element(s.random.IntN(s.v))
		}
		direction[s.shared+s.random.IntN(s.t-s.shared)] = 1
		var distance element
		distance, failures = s.bestAlong(point, direction[:s.t])
		for x := range point {
			point[x] = f.add(point[x], f.mul(distance, direction[x]))
		}
		if failures == 0 {
			break
		}
	}
	s.measureLayer(column, layer)
	return failures
}

// bestAlong rates all points of a line at once: a hyperplane holds one of them, all or none.
func (s *familySearch) bestAlong(point, direction []element) (distance element, failures int) {
	f := s.field
	var crossings [maxOrder]int32
	for i := range s.critical {
		normal := s.critical[i][:]
		height, slope := f.dot(point, normal), f.dot(direction, normal)
		if slope != 0 {
			crossings[f.negated[f.div(height, slope)]]++
		} else if height == 0 {
			failures++
		}
	}
	s.work += 2*s.t*len(s.critical) + 30
	best := s.random.IntN(s.v)
	for i, first := 1, best; i < s.v; i++ {
		if d := (first + i) % s.v; crossings[d] < crossings[best] {
			best = d
		}
	}
	return element(best), failures + int(crossings[best])
}
