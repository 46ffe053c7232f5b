package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/ui/document/recovery"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
	"pairlab/ui/workbench/modes"
)

func runWorkbench(cmd *cobra.Command, paths []string) error {
	if slices.Contains(paths, standardInput) {
		return errors.New("the workbench reads keys from standard input; name a file instead of -")
	}
	config := workbenchConfig(cmd)
	return workbench.Run(cmd.Context(), config, func(shell *workbench.Shell) error {
		source := workbench.Source{Paths: paths, Encoding: config.Encoding}
		if len(paths) == 0 {
			source = config.Samples[0].Source
		}
		if err := shell.Load(source); err != nil {
			return err
		}
		if len(paths) == 0 {
			shell.Welcome(modes.Welcome())
		}
		files.OfferRecovery(shell)
		return nil
	})
}

func workbenchConfig(cmd *cobra.Command) workbench.Config {
	config := modes.Config()
	config.Encoding = encodingOf(cmd)
	// Without a folder for them, the workbench keeps no recovery copies.
	config.Recovery, _ = recovery.Folder()
	return config
}
