package shrink

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// sieve is the ledger for many columns, where a table would be huge and nearly
// all of its tuples are held so often that they never matter. It stores no
// counts. For the cell in hand it takes the other rows with the same value,
// notes as a bitset the columns where each agrees with the cell's row, and
// sifts those bitsets, 64 tuples at a time, for the ones that at most one other
// row holds.
//
// It needs a goal that requires every tuple of a valid row, at one strength of 2 or more.
type sieve struct {
	*grid
	strength int
	// planes holds each row's values bit by bit: for each 64 columns, depth words.
	planes      []uint64
	span, depth int
	// keys has a random number for each value; a tuple's key is the XOR of its values'.
	keys    []uint64
	weights weights

	// The rest describes the scan under way.
	subject int
	action  action
	// present is the subject's columns that the scan covers.
	present []uint64
	// peers lists the other rows with the scanned value; agree has, for each 64 columns, a word for each row.
	peers []int32
	agree []uint64
	// stem is the cells chosen so far, and sharing[i] the other rows that hold the first i+1 of them.
	stem    [maxWidth]cell
	sharing [maxWidth][]uint64
}

// action is why a cell is scanned. Its number is the change in its row's loss, for each weight.
type action int32

const (
	leaving  action = -1
	entering action = 1
)

func newSieve(g *grid, strength int) *sieve {
	s := &sieve{grid: g, strength: strength, span: (len(g.factors) + 63) / 64, keys: make([]uint64, g.values)}
	s.depth = bits.Len(uint(slices.Max(g.sizes) - 1))
	source := rand.NewPCG(1, 1)
	for i := range s.keys {
		s.keys[i] = source.Uint64()
	}
	s.present = make([]uint64, s.span)
	return s
}

func (s *sieve) open(ctx context.Context) {
	s.weights = weights{}
	s.planes = make([]uint64, s.height*s.span*s.depth)
	s.agree = make([]uint64, s.span*s.words*64)
	for i := range s.sharing {
		s.sharing[i] = make([]uint64, s.words)
	}
	for r := range s.height {
		for column, v := range s.row(r) {
			s.encode(r, column, v)
		}
	}
	takeCensus(ctx, s.grid, s.strength)
	s.subject = -1
}

func (s *sieve) settle(g *gap) { s.weights.set(g.key, g.weight) }

func (s *sieve) change(r, column int, to model.ValueID) {
	if r != s.subject {
		s.focus(r)
	}
	s.present[column/64] &^= 1 << (column % 64)
	if from := s.row(r)[column]; from >= 0 {
		s.scan(column, from, leaving)
	}
	if to >= 0 {
		s.scan(column, to, entering)
		s.encode(r, column, to)
		s.present[column/64] |= 1 << (column % 64)
	}
}

// focus makes a row with no blanks the subject.
func (s *sieve) focus(r int) {
	s.subject = r
	for w := range s.present {
		s.present[w] = ^uint64(0) >> max(0, (w+1)*64-s.width)
	}
}

func (s *sieve) encode(r, column int, v model.ValueID) {
	planes := s.planes[(r*s.span+column/64)*s.depth:][:s.depth]
	for p := range planes {
		planes[p] = planes[p]&^(1<<(column%64)) | uint64(v>>p&1)<<(column%64)
	}
}

// scan accounts for the tuples made of one value and the subject's present cells.
func (s *sieve) scan(column int, v model.ValueID, a action) {
	s.action, s.stem[0] = a, cell{uint16(column), v}
	sharing := s.sharing[0]
	copy(sharing, s.rowsWith(column, v))
	sharing[s.subject/64] &^= 1 << (s.subject % 64)
	s.listPeers(sharing)
	size, depth := s.span*s.depth, s.depth
	for w, present := range s.present {
		if present == 0 {
			continue
		}
		own, agree := s.planes[s.subject*size+w*depth:][:depth], s.agree[w*s.words*64:]
		for _, peer := range s.peers {
			var differ uint64
			for p, plane := range s.planes[int(peer)*size+w*depth:][:len(own)] {
				differ |= plane ^ own[p]
			}
			agree[peer] = ^differ
		}
		s.work += Work(len(s.peers) * (1 + depth))
	}
	s.descend(1, 0, s.keys[s.first[column]+int(v)])
}

func (s *sieve) listPeers(rows []uint64) {
	s.peers = s.peers[:0]
	for w, word := range rows {
		for ; word != 0; word &= word - 1 {
			s.peers = append(s.peers, int32(w*64+bits.TrailingZeros64(word)))
		}
	}
	s.work += Work(20 + len(s.peers))
}

// descend lengthens a stem of n cells with each present column from one on, until it lacks just one cell.
func (s *sieve) descend(n, from int, key uint64) {
	if n == s.strength-1 {
		s.sift(from, key)
		return
	}
	row, shared, narrowed := s.row(s.subject), s.sharing[n-1], s.sharing[n]
	for column := from; column < s.width-1; column++ {
		if s.present[column/64]>>(column%64)&1 == 0 {
			continue
		}
		value := s.first[column] + int(row[column])
		for w, word := range s.holding[value*len(shared):][:len(shared)] {
			narrowed[w] = shared[w] & word
		}
		s.stem[n] = cell{uint16(column), row[column]}
		s.descend(n+1, column+1, key^s.keys[value])
	}
}

// sift finds the last cells, from one column on, with which at most one other row holds the stem.
func (s *sieve) sift(from int, key uint64) {
	sharing, steps := s.sharing[s.strength-2], 0
	for w := from / 64; w < s.span; w++ {
		wanted := s.present[w] &^ (1<<max(0, from-w*64) - 1)
		if wanted == 0 {
			continue
		}
		agree := s.agree[w*len(sharing)*64:]
		once, twice, n := tally(sharing, agree, ^wanted)
		steps += n + 8
		if twice == ^uint64(0) {
			continue
		}
		for alone := ^once; alone != 0; alone &= alone - 1 {
			s.holdAlone(w*64+bits.TrailingZeros64(alone), key)
		}
		if single := once &^ twice; single != 0 {
			s.shareWithOne(sharing, agree, w, single, key)
		}
	}
	s.work += Work(10 + 2*steps)
}

// tally finds the columns where at least one, and at least two, of the rows agree, the ignored ones included.
func tally(rows, agree []uint64, ignored uint64) (once, twice uint64, steps int) {
	once, twice = ignored, ignored
	for w, word := range rows {
		block := (*[64]uint64)(agree[w*64:])
		for ; word != 0; word &= word - 1 {
			a := block[bits.TrailingZeros64(word)&63]
			twice |= once & a
			once |= a
			steps++
			if twice == ^uint64(0) {
				return once, twice, steps
			}
		}
	}
	return once, twice, steps
}

// holdAlone accounts for a tuple that no row but the subject holds.
func (s *sieve) holdAlone(last int, key uint64) {
	v := s.row(s.subject)[last]
	key ^= s.keys[s.first[last]+int(v)]
	weight := s.weights.get(key)
	if s.credit(s.subject, last, int32(s.action)*weight); s.action == entering {
		return
	}
	g := gap{cells: s.stem, width: int32(s.strength), weight: weight, key: key}
	g.cells[s.strength-1] = cell{uint16(last), v}
	s.gaps = append(s.gaps, g)
}

// shareWithOne accounts for the tuples, among 64, that exactly one other row holds.
func (s *sieve) shareWithOne(rows, agree []uint64, w int, single, key uint64) {
	row := s.row(s.subject)
	for i, word := range rows {
		for ; word != 0; word &= word - 1 {
			peer := i*64 + bits.TrailingZeros64(word)
			for held := agree[peer] & single; held != 0; held &= held - 1 {
				last := w*64 + bits.TrailingZeros64(held)
				s.credit(peer, last, -int32(s.action)*s.weights.get(key^s.keys[s.first[last]+int(row[last])]))
			}
			if single &^= agree[peer]; single == 0 {
				return
			}
		}
	}
}

// credit adds to the loss of the stem's cells and one more, in one row.
func (s *sieve) credit(r, last int, weight int32) {
	loss := s.lossOf(r)
	loss[last] += weight
	for _, c := range s.stem[:s.strength-1] {
		loss[c.column] += weight
	}
	s.work += 25
}
