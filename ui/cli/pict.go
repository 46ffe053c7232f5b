package cli

import (
	"github.com/spf13/cobra"

	"pairlab/ui/cli/pictcompat"
)

func pictCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pict MODEL [/o:N] [/e:SEEDS] ...",
		Short: "Replace Microsoft PICT in a script, with its options, output and exit statuses",
		Long: "Takes PICT's command line and prints what PICT prints, so that existing scripts keep working.\n" +
			"A copy of pairlab named pict, or a link by that name, does the same.\n\n" + pictcompat.Usage,
		Example: "  pairlab pict shop.pict\n  pairlab pict shop.pict /o:3 /e:seeds.tsv",

		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") {
				return cmd.Help()
			}
			if status := pictcompat.Run(cmd.Context(), args, cmd.OutOrStdout(), cmd.ErrOrStderr()); status != pictcompat.Done {
				return exitStatus(status)
			}
			return nil
		},
	}
}
