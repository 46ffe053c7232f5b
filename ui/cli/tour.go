package cli

import "github.com/spf13/cobra"

func tourCommand() *cobra.Command {
	return &cobra.Command{Use: "tour"}
}
