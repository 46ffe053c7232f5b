package budget

import (
	"container/heap"
	"slices"
)

func (s *search) take(r *row) {
	s.rows = append(s.rows, r)
	s.add(r)
}

// pick takes spare rows until there are enough, each time the one that adds most.
// What a row adds only falls, so it is looked at again only when it was last seen to be the best.
func (s *search) pick(enough func() bool) {
	queue := make(candidates, len(s.spare))
	for i, r := range s.spare {
		queue[i] = candidate{r, s.worthAt(r, 0), i}
	}
	heap.Init(&queue)
	for len(queue) > 0 && !enough() {
		if gain := s.worthAt(queue[0].row, 0); gain < queue[0].gain {
			queue[0].gain = gain
			heap.Fix(&queue, 0)
			continue
		}
		s.take(heap.Pop(&queue).(candidate).row)
	}
	s.spare = s.spare[:0]
	for _, c := range queue {
		s.spare = append(s.spare, c.row)
	}
}

// dropLeastUseful removes the row that the others replace best. It reports false if all are kept, or one is left.
func (s *search) dropLeastUseful() bool {
	worst, least := -1, int64(0)
	for i, r := range s.rows {
		if loss := s.worthAt(r, 1); r.locked == nil && (worst < 0 || loss < least) {
			worst, least = i, loss
		}
	}
	if s.work += int64(len(s.rows) * len(s.scopes)); worst < 0 || len(s.rows) == 1 {
		return false
	}
	s.remove(s.rows[worst])
	s.spare = append(s.spare, s.rows[worst])
	s.rows = slices.Delete(s.rows, worst, worst+1)
	return true
}

type candidate struct {
	row   *row
	gain  int64
	place int
}

// candidates is a heap, with the highest gain first.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return c[i].gain > c[j].gain || c[i].gain == c[j].gain && c[i].place < c[j].place
}

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
