package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"pairlab/ui/cli"
)

// optionsWidth leaves room for man's margin in 80 columns.
const optionsWidth = 70

func writeManPages(folder, version string) error {
	root := cli.Root()
	root.DisableAutoGenTag = true
	root.InitDefaultVersionFlag()
	describeOptions(root)
	if err := dropFlags(root); err != nil {
		return err
	}
	return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "pairlab " + version, Manual: "pairlab manual"}, folder)
}

// describeOptions puts the table that --help prints into each description.
// cobra's own list in a man page names no arguments, and reads "--effort=" and "--group-by=[]".
func describeOptions(cmd *cobra.Command) {
	cmd.InitDefaultHelpFlag()
	cmd.Long = cmp.Or(cmd.Long, cmd.Short) + "\n\n# OPTIONS\n```\n" + cmd.Flags().FlagUsagesWrapped(optionsWidth) + "```\n"
	cmd.Use = cmd.Name() + strings.TrimPrefix(cmd.UseLine(), cmd.CommandPath())
	for _, child := range cmd.Commands() {
		describeOptions(child)
	}
}

// dropFlags leaves cobra none to list. It would add --help again, so that one is hidden.
func dropFlags(cmd *cobra.Command) error {
	cmd.ResetFlags()
	cmd.InitDefaultHelpFlag()
	err := cmd.Flags().MarkHidden("help")
	for _, child := range cmd.Commands() {
		err = errors.Join(err, dropFlags(child))
	}
	return err
}
