package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pairlab/ui/lesson"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/modes"
)

func learnCommand() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: "Take a guided lesson in the workbench",
		Long: "Opens a lesson in the workbench, by its number or name, or from a file of your own.\n" +
			"With no lesson named, it offers them all. The first needs no knowledge of pairwise testing.",
		Example:           "  pairlab learn\n  pairlab learn 2\n  pairlab learn week3.lesson",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLessons,
		RunE: func(cmd *cobra.Command, args []string) error {
			if list {
				return listLessons(cmd)
			}
			chosen, err := lesson.Find(append(args, "1")[0], encodingOf(cmd))
			if err != nil {
				return err
			}
			return workbench.Run(cmd.Context(), modes.Config(), func(shell *workbench.Shell) error {
				err := lesson.Start(shell, chosen)
				if err == nil && len(args) == 0 {
					lesson.Offer(shell)
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "print the built-in lessons")
	return cmd
}

func listLessons(cmd *cobra.Command) error {
	lessons, err := lesson.BuiltIn()
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for i, l := range lessons {
		fmt.Fprintf(out, "%2d\t%s\t%s\t%s\n", i+1, l.Name, l.Title, l.Summary)
	}
	return out.Flush()
}

func completeLessons(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	lessons, _ := lesson.BuiltIn()
	var names []string
	for _, l := range lessons {
		names = append(names, cobra.CompletionWithDesc(l.Name, l.Title))
	}
	return names, cobra.ShellCompDirectiveDefault
}
