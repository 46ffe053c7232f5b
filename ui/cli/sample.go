package cli

import (
	"github.com/spf13/cobra"

	"pairlab/samples/programs"
)

func sampleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "sample NAME [ARGUMENT...]",
		Short:     "Run a built-in program that the samples and lessons test",
		Long:      "Runs one of the small programs that are built in to be tested:\n\n" + programs.List(),
		Example:   "  pairlab sample editor Chrome en viewer",
		ValidArgs: convertAll(programs.All(), func(p programs.Program) string { return p.Name }),
		RunE: func(cmd *cobra.Command, args []string) error {
			if status := programs.Main(args, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()); status != 0 {
				return exitStatus(status)
			}
			return nil
		},
	}
	cmd.Flags().SetInterspersed(false) // what follows the name is the program's
	return cmd
}
