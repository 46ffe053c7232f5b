package cli

import "github.com/spf13/cobra"

func pictCommand() *cobra.Command {
	return &cobra.Command{Use: "pict"}
}
