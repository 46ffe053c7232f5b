package cli

import "github.com/spf13/cobra"

func sampleCommand() *cobra.Command {
	return &cobra.Command{Use: "sample"}
}
