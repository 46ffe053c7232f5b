package model

import (
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Series joins words as "a, b and c". After the first few it only counts the rest, as "a, b and 7 more".
func Series(words []string, conjunction string, most int) string {
	if more := len(words) - most; more > 0 {
		words = append(slices.Clip(words[:most]), humanize.Comma(int64(more))+" more")
	}
	return english.WordSeries(words, conjunction)
}
