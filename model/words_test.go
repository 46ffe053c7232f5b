package model_test

import (
	"math/big"
	"testing"

	"pairlab/model"
)

func TestSpellingACountLeavesItAsItIs(t *testing.T) {
	count := big.NewInt(27_000)
	if first, second := model.Grouped(count), model.Grouped(count); first != "27,000" || second != first {
		t.Errorf("got %s, then %s", first, second)
	}
}
