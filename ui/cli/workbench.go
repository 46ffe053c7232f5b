package cli

import (
	"errors"
	"path/filepath"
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
	return workbench.Run(cmd.Context(), workbenchConfig(cmd), func(shell *workbench.Shell) error {
		var err error
		if options := loadOptions(cmd); len(paths) == 0 {
			err = modes.Welcome(shell)
		} else {
			err = shell.Load(workbench.Source{Paths: paths, Encoding: options.Encoding, Sheet: options.Sheet, Job: options.Job})
		}
		if err != nil {
			return err
		}
		files.OfferRecovery(shell)
		return nil
	})
}

func workbenchConfig(cmd *cobra.Command) workbench.Config {
	config := modes.Config()
	config.Encoding = encodingOf(cmd)
	// Without a folder for them, the workbench keeps no recovery copies and no place in a lesson.
	if folder, err := recovery.Folder(); err == nil {
		config.Recovery, config.Progress = folder, filepath.Join(filepath.Dir(folder), "lessons.json")
	}
	return config
}
