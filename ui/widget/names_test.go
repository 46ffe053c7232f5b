package widget

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestShortNamesKeepWhatTellsThemApart(t *testing.T) {
	names := NewNames([]string{
		"Third party only", "Third party fire and theft", "Comprehensive", "Comprehensive Plus", "home purchase",
		"Employment status",
	})
	for name, want := range map[string]string{
		"home purchase": "home purc…", "Third party only": "Third…only", "Third party fire and theft": "…fire and…",
		"Comprehensive Plus": "Compr…Plus", "Comprehensive": "Comprehen…",
	} {
		if got := names.Short(name, 10); got != want {
			t.Errorf("%q is shortened to %q, want %q", name, got, want)
		}
	}
	if got, want := names.Wrap("Employment status", 8), []string{"Employm…", "status"}; !slices.Equal(got, want) {
		t.Errorf("the title is %q, want %q", got, want)
	}
}

func TestNoTwoNamesAreShortenedAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "a", "ab", "long", " x", "_", "X", "漢", "1", "é"}
	for range 60 {
		all := make([]string, 30)
		for i := range all {
			for range 1 + random.IntN(9) {
				all[i] += pieces[random.IntN(len(pieces))]
			}
		}
		names, owners := NewNames(all), map[string]string{}
		for _, name := range all {
			for width := 4; width < 16; width++ {
				for _, lines := range [][]string{{names.Short(name, width)}, names.Wrap(name, width)} {
					form := strings.Join(lines, "\n")
					if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
						t.Fatalf("%q is wider than %d", form, width)
					}
					if owner, taken := owners[form]; taken && owner != name && strings.Contains(form, ellipsis) {
						t.Fatalf("both %q and %q are shortened to %q", owner, name, form)
					}
					owners[form] = name
				}
			}
		}
	}
}
