package cli

import "github.com/spf13/cobra"

func relateCommand() *cobra.Command {
	return &cobra.Command{Use: "relate"}
}
