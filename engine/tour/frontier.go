package tour

import (
	"cmp"
	"slices"
)

// frontier is Dijkstra's queue for distances that take few distinct values: a
// bucket of nodes for each, farthest first.
type frontier struct {
	buckets []bucket
	spare   [][]node
}

type bucket struct {
	distance int64
	nodes    []node
}

func (f *frontier) empty() bool { return len(f.buckets) == 0 }

func (f *frontier) push(distance int64, n node) {
	i := len(f.buckets) - 1
	if i < 0 || f.buckets[i].distance != distance {
		var found bool
		i, found = slices.BinarySearchFunc(f.buckets, distance, func(b bucket, d int64) int { return cmp.Compare(d, b.distance) })
		if !found {
			fresh := bucket{distance: distance}
			if last := len(f.spare) - 1; last >= 0 {
				fresh.nodes, f.spare = f.spare[last], f.spare[:last]
			}
			f.buckets = slices.Insert(f.buckets, i, fresh)
		}
	}
	f.buckets[i].nodes = append(f.buckets[i].nodes, n)
}

func (f *frontier) pop() (distance int64, n node) {
	nearest := &f.buckets[len(f.buckets)-1]
	last := len(nearest.nodes) - 1
	distance, n, nearest.nodes = nearest.distance, nearest.nodes[last], nearest.nodes[:last]
	if last == 0 {
		f.spare = append(f.spare, nearest.nodes)
		f.buckets = f.buckets[:len(f.buckets)-1]
	}
	return distance, n
}
