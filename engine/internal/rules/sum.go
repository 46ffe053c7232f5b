package rules

import (
	"cmp"
	"math/big"
	"slices"

	"pairlab/model"
)

// sumDiagram builds the gates of a decision diagram for "a sum stands in a relation to
// zero". It has a layer for each term and a node for each sum so far, so its
// size follows the number of distinct sums and not of combinations. Unit
// propagation alone then tells whether a partial row can still satisfy it.
type sumDiagram struct {
	*lowering
	relation model.Relation
	layers   []layer
}

// layer is one term, scaled to whole numbers.
type layer struct {
	term    term
	numbers []*big.Int
	// least and most bound the sum of this term and those after it.
	least, most *big.Int
	built       map[string]literal
}

// compare returns the literal that says the terms all have values, and their
// sum stands in the relation to zero.
func (b *lowering) compare(terms []term, relation model.Relation) literal {
	var conditions []literal
	for i := range terms {
		terms[i] = slices.DeleteFunc(terms[i], func(o outcome) bool {
			if o.number == nil {
				conditions = append(conditions, o.when.not())
			}
			return o.number == nil
		})
		if len(terms[i]) == 0 {
			return never
		}
	}
	// Constants go first, so that the last layer decides. The rest go in the order
	// of their factors, so that several sums over the same factors fit one diagram.
	slices.SortStableFunc(terms, func(x, y term) int {
		return cmp.Or(cmp.Compare(min(len(x), 2), min(len(y), 2)), cmp.Compare(b.factorOf(x[0].when), b.factorOf(y[0].when)))
	})
	d := sumDiagram{b, relation, layersOf(terms)}
	return b.and(append(conditions, d.from(0, new(big.Int)))...)
}

// layersOf returns a layer for each term, and an empty one after them.
func layersOf(terms []term) []layer {
	scale := commonDenominator(terms)
	layers := make([]layer, len(terms)+1)
	layers[len(terms)] = layer{least: new(big.Int), most: new(big.Int)}
	for i, t := range slices.Backward(terms) {
		numbers := make([]*big.Int, len(t))
		for j, o := range t {
			numbers[j] = new(big.Rat).Mul(o.number, scale).Num()
		}
		layers[i] = layer{
			term: t, numbers: numbers, built: map[string]literal{},
			least: new(big.Int).Add(layers[i+1].least, slices.MinFunc(numbers, (*big.Int).Cmp)),
			most:  new(big.Int).Add(layers[i+1].most, slices.MaxFunc(numbers, (*big.Int).Cmp)),
		}
	}
	return layers
}

func commonDenominator(terms []term) *big.Rat {
	scale := big.NewRat(1, 1)
	for _, t := range terms {
		for _, o := range t {
			if !o.number.IsInt() {
				scale.Mul(scale, new(big.Rat).SetInt(new(big.Rat).Mul(o.number, scale).Denom()))
			}
		}
	}
	return scale
}

// from returns the condition on the terms from depth on, given the sum of those before.
func (d *sumDiagram) from(depth int, sum *big.Int) literal {
	at := &d.layers[depth]
	if l, certain := d.settled(at, sum); certain {
		return l
	}
	key := string(append(sum.Bytes(), byte(sum.Sign())))
	if l, ok := at.built[key]; ok {
		return l
	}
	if !d.spend(len(at.term) + nodeCost) {
		return never
	}
	var targets []literal
	ways := map[literal][]literal{}
	next := new(big.Int)
	for i, o := range at.term {
		target := d.from(depth+1, next.Add(sum, at.numbers[i]))
		if target == never {
			continue
		}
		if ways[target] == nil {
			targets = append(targets, target)
		}
		ways[target] = append(ways[target], o.when)
	}
	for i, target := range targets {
		targets[i] = d.and(d.or(ways[target]...), target)
	}
	at.built[key] = d.or(targets...)
	return at.built[key]
}

// nodeCost is the price in steps of a node, beside one for each edge.
const nodeCost = 6

// settled answers where no outcome of the remaining terms can change the answer.
func (d *sumDiagram) settled(at *layer, sum *big.Int) (literal, bool) {
	lowest, highest := signOfSum(sum, at.least), signOfSum(sum, at.most)
	holds := d.relation.Accepts(lowest)
	for sign := lowest + 1; sign <= highest; sign++ {
		if d.relation.Accepts(sign) != holds {
			return never, false
		}
	}
	if holds {
		return always, true
	}
	return never, true
}

func signOfSum(a, b *big.Int) int {
	switch a.CmpAbs(b) {
	case 1:
		return a.Sign()
	case -1:
		return b.Sign()
	}
	return (a.Sign() + b.Sign()) / 2
}
