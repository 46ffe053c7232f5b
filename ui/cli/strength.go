package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/model"
)

// strengthFlag adds -t. Left out, it is model.DefaultStrength.
func strengthFlag(cmd *cobra.Command) *model.Strength {
	strength := model.DefaultStrength
	usage := fmt.Sprintf("cover `N` values together: 2 for pairs, 3 for triples, up to %d, or max (default 2)", model.MaxStrength)
	cmd.Flags().FuncP("strength", "t", usage, func(text string) error {
		n, err := strconv.Atoi(text)
		switch {
		case strings.EqualFold(text, "max"):
			strength = model.Exhaustive
		case err == nil && n >= 1 && model.Strength(n) <= model.MaxStrength:
			strength = model.Strength(n)
		default:
			return fmt.Errorf("give a number from 1 to %d, or max for every combination", model.MaxStrength)
		}
		return nil
	})
	completeWith(cmd, "strength", "1", "2", "3", "4", "5", "6", "max")
	return &strength
}
