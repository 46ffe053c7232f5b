package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
)

// budgetFlags adds the options that ask for less than a complete suite.
func budgetFlags(cmd *cobra.Command, o *engine.Options) {
	countFlag(cmd, &o.Rows, "rows", "write the `N` rows that cover the most, or fewer if fewer cover everything")
	const usage = "write the fewest rows that cover a `SHARE` of the pairs, such as 80%, and every value (with -t 3: every pair)"
	cmd.Flags().Func("coverage", usage, func(text string) error {
		number, isPercent := strings.CutSuffix(text, "%")
		share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if isPercent || share > 1 {
			share /= 100
		}
		if o.Coverage = share; err != nil || !(share > 0 && share <= 1) {
			return errors.New("give a share above 0 and up to 100%, such as 80%")
		}
		return nil
	})
	exclusive(cmd, "rows", "coverage", "give the rows that you have time for, or the share that you need")
	for _, limit := range []string{"rows", "coverage"} {
		exclusive(cmd, limit, "orthogonal", "an orthogonal array has a size of its own; leave one out")
	}
}

// countFlag adds an option for a number of rows.
func countFlag(cmd *cobra.Command, count *int, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < 1 {
			return errors.New("give a whole number, 1 or more")
		}
		return nil
	})
}

const negativesName = "negatives"

// negatives is the value of --negatives.
type negatives string

const (
	negativesOnce negatives = "once"
	negativesAll  negatives = "all"
)

func (n *negatives) String() string { return string(*n) }
func (n *negatives) Type() string   { return "HOW" }

func (n *negatives) Set(text string) error {
	if *n = negatives(strings.ToLower(text)); *n != negativesOnce && *n != negativesAll {
		return errors.New("use once, or all for each negative value beside every other value")
	}
	return nil
}

func negativesFlag(cmd *cobra.Command) {
	cmd.Flags().Var(new(negatives), negativesName,
		"once: each negative value in one row; all: with every other value (default: the model's setting, or all)")
	completeWith(cmd, negativesName, string(negativesOnce), string(negativesAll))
}

// withNegatives returns the model as --negatives asks, which wins over the model's settings line.
func withNegatives(cmd *cobra.Command, m *model.Model) *model.Model {
	flag := cmd.Flag(negativesName)
	if flag == nil || !flag.Changed {
		return m
	}
	changed := *m
	changed.NegativesOnce = negatives(flag.Value.String()) == negativesOnce
	return &changed
}
