package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"pairlab/engine/run/process"
)

// version is set by the release build.
var version string

// exitStatus ends a command with a status and no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	// errFallsShort says that the input was read and has gaps or failures, which the command has printed.
	errFallsShort exitStatus = 1
	errWrongInput exitStatus = 2
)

// Main runs the process's command line and returns its exit status.
func Main() int {
	args := os.Args[1:]
	if name := filepath.Base(os.Args[0]); strings.EqualFold(strings.TrimSuffix(name, filepath.Ext(name)), "pict") {
		args = append([]string{"pict"}, args...)
	}
	ctx, stop := process.UntilSignal(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root := Root()
	root.SetArgs(args)
	root.SetOut(terminalSafe(os.Stdout))
	root.SetErr(printable(os.Stderr))
	cmd, err := root.ExecuteContextC(ctx)
	// In the workbench and its lessons, Ctrl-C as a signal is meant for the user's editor.
	if cmd != root && cmd.Name() != "learn" {
		defer process.EndBySignal(ctx)
	}
	switch status, silent := errors.AsType[exitStatus](err); {
	case err == nil:
		return 0
	case silent:
		return int(status)
	case errors.Is(err, context.Canceled):
		err = errors.New("stopped before there was a result")
	}
	fmt.Fprintln(root.ErrOrStderr(), err)
	return int(errWrongInput)
}

// Root returns the tree of commands.
func Root() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click in Explorer opens the workbench
	root := &cobra.Command{
		Use:   "pairlab [FILE [SUITE]]",
		Short: "A workbench for combinatorial test design",
		Long: "pairlab designs small test suites that cover every pair of values, and shows what a suite misses.\n\n" +
			"With no command it opens the workbench: on a sample, or on a model, a suite, a state machine or a .rel file.\n\n" +
			"  Models    PICT, ACTS, DIMACS, a GitHub Actions workflow, or a table with each factor's values in a column\n" +
			"  Suites    TSV, CSV, xlsx, Markdown, JSON, or the Examples of a Gherkin feature\n" +
			"  Machines  Mermaid, PlantUML, Graphviz DOT, or a state table",
		Example: "  pairlab\n  pairlab shop.pict shop.xlsx\n" +
			"  pairlab generate shop.pict -o shop.csv\n  pairlab audit shop.pict shop.csv",
		Version: currentVersion(),
		Args:    workbenchArgs,
		RunE:    runWorkbench,

		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.PersistentFlags().String(encodingFlag, "",
		"read text files in the encoding `NAME`, such as windows-1251 (default UTF-8)")
	root.PersistentFlags().String(sheetFlag, "", "read the sheet `NAME` of a workbook (default: the active one)")
	root.PersistentFlags().String(jobFlag, "", "read the matrix of the job `NAME`, in a workflow that has several")
	root.SetFlagErrorFunc(wrongCall)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ",
		fmt.Sprintf(".FlagUsagesWrapped %d ", helpWidth())))
	for _, group := range commands {
		root.AddGroup(&cobra.Group{ID: group.heading, Title: group.heading + ":"})
		for _, build := range group.list {
			cmd := build()
			cmd.GroupID = group.heading
			if cmd.Args != nil {
				cmd.Args = worded(cmd.Args)
			}
			addForceFlag(cmd)
			root.AddCommand(cmd)
		}
	}
	return root
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "development"
}
