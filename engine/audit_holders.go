package engine

import (
	"math/bits"

	"pairlab/model"
)

// CountHolders is the length of Holders, without the list: quick enough for each cell of a map.
func (a *Audit) CountHolders(t model.Tuple) (rows int) {
	among := a.countedFor(t)
	for w := range among {
		rows += bits.OnesCount64(a.word(t, among, w))
	}
	return rows
}
