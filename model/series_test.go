package model_test

import (
	"strings"
	"testing"

	"pairlab/model"
)

func TestSeriesCountsWhatItDoesNotName(t *testing.T) {
	for words, want := range map[string]string{"": "", "a": "a", "a b": "a or b", "a b c": "a, b or c",
		"a b c d e": "a, b, c or 2 more"} {
		if got := model.Series(strings.Fields(words), "or", 3); got != want {
			t.Errorf("%q gives %q, want %q", words, got, want)
		}
	}
}
