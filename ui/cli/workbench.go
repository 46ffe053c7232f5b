package cli

import "github.com/spf13/cobra"

func runWorkbench(cmd *cobra.Command, _ []string) error { return cmd.Help() }
