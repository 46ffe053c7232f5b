package engine_test

import (
	"errors"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/engine/enginetest"
	"pairlab/model"
	"pairlab/model/pict"
)

func orthogonalFor(t *testing.T, m *model.Model) (engine.OrthogonalArray, *engine.NoOrthogonalError) {
	t.Helper()
	p, err := engine.Compile(t.Context(), m, 2)
	if err != nil {
		t.Fatal(err)
	}
	array, err := engine.Orthogonal(t.Context(), p)
	var none *engine.NoOrthogonalError
	if errors.As(err, &none) {
		array = *none.Nearest
	} else if err != nil {
		t.Fatal(err)
	}
	if none == nil && !balance.Of(m, array.Rows).Orthogonal {
		t.Fatalf("%s is not orthogonal: %v", array.Name, array.Rows)
	}
	return array, none
}

func TestOrthogonalOrItsNearestIsACompleteSuite(t *testing.T) {
	for seed := range uint64(60) {
		m := enginetest.Model(seed, enginetest.Options{Negatives: seed%3 == 0, Results: seed%4 == 0, Groups: seed%5 == 0})
		array, _ := orthogonalFor(t, m)
		if err := enginetest.CheckSuite(m, 2, array.Rows); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestOrthogonalAvoidsAForbiddenRow(t *testing.T) {
	for _, c := range []string{"0", "1"} {
		m := pict.Parse("A: 0, 1\nB: 0, 1\nC: 0, 1\nIF [A] = 0 AND [B] = 0 THEN [C] = "+c+";", pict.Options{}).Model
		if array, none := orthogonalFor(t, m); none != nil || array.Name != "L4" {
			t.Errorf("C = %s: got %s, %v", c, array.Name, none)
		}
	}
}

func TestNoOrthogonalArraySaysWhy(t *testing.T) {
	for want, m := range map[string]*model.Model{
		"no valid row holds A=0, B=1": pict.Parse("A: 0, 1\nB: 0, 1\nC: 0, 1\nIF [A] = 0 THEN [B] = 0;", pict.Options{}).Model,
		"cannot appear equally often within 100,000 rows; the nearest is L169 with some values repeated": enginetest.Shape(7, 7, 11, 11, 13, 13),
	} {
		if _, none := orthogonalFor(t, m); none == nil || !strings.Contains(none.Error(), want) {
			t.Errorf("got %v, want %q", none, want)
		}
	}
}
