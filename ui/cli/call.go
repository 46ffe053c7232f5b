package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// workbenchArgs tells a misspelt command from a file to open.
func workbenchArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && filepath.Ext(args[0]) == "" {
		if _, err := os.Stat(args[0]); err != nil {
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("there is no command or file %q; did you mean \"pairlab %s\"?", args[0], near[0])
			}
		}
	}
	return worded(cobra.MaximumNArgs(2))(cmd, args)
}

func wrongCall(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%s: %w\nusage: %s; see %s --help", cmd.CommandPath(), err, cmd.UseLine(), cmd.CommandPath())
}

// worded has a check of the number of arguments name the one that is missing, as the usage line does, or the one too many.
func worded(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if count(cmd, args) == nil {
			return nil
		}
		usage, _, _ := strings.Cut(cmd.Use, " -")
		operands := strings.Fields(strings.ReplaceAll(usage, "...", ""))[1:]
		if len(args) > len(operands) {
			return wrongCall(cmd, fmt.Errorf("%q is one argument too many", args[len(operands)]))
		}
		required := slices.DeleteFunc(operands, func(operand string) bool { return strings.ContainsAny(operand, "[]") })
		return wrongCall(cmd, fmt.Errorf("%s is missing", strings.Join(required[min(len(args), len(required)):], " ")))
	}
}

// exclusive refuses two flags together, and says why.
func exclusive(cmd *cobra.Command, first, second, why string) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.Flags().Changed(first) && cmd.Flags().Changed(second):
			return fmt.Errorf("--%s and --%s do not go together: %s", first, second, why)
		case earlier != nil:
			return earlier(cmd, args)
		}
		return nil
	}
}

func completeWith(cmd *cobra.Command, flag string, words ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
