package cli

import (
	"iter"
	"math"

	"github.com/spf13/cobra"
)

// listing is how audit and check list what they find. Counts are never cut.
type listing struct{ asJSON, all bool }

func listingFlags(cmd *cobra.Command) *listing {
	l := &listing{}
	cmd.Flags().BoolVar(&l.asJSON, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&l.all, "all", false, "list everything, even if it is long")
	return l
}

// faults is how many things to list that need fixing.
func (l *listing) faults() int { return l.limit(20, 100_000) }

// details is how many things to list that only explain.
func (l *listing) details() int { return l.limit(8, 1000) }

func (l *listing) limit(inText, inJSON int) int {
	switch {
	case l.all:
		return math.MaxInt
	case l.asJSON:
		return inJSON
	}
	return inText
}

// firstOf collects up to limit items, in a list that is never null in JSON.
func firstOf[T any](items iter.Seq[T], limit int) []T {
	first := []T{}
	if limit <= 0 {
		return first
	}
	for item := range items {
		if first = append(first, item); len(first) == limit {
			break
		}
	}
	return first
}

// convertAll converts each item, into a list that is never null in JSON.
func convertAll[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
