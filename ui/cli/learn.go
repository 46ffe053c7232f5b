package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/modes"
)

func learnCommand() *cobra.Command {
	var list, rehearse, yes bool
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: "Take a guided lesson in the workbench",
		Long: "Opens a lesson in the workbench, by its number or name, or from a file of your own.\n" +
			"With no lesson named, it offers them all. The first needs no knowledge of pairwise testing.",
		Example:           "  pairlab learn\n  pairlab learn 2\n  pairlab learn week3.lesson\n  pairlab learn week3.lesson --rehearse",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLessons,
		RunE: func(cmd *cobra.Command, args []string) error {
			if list {
				return listLessons(cmd)
			}
			name := "1"
			if len(args) > 0 {
				name = args[0]
			}
			chosen, err := lesson.Find(name, encodingOf(cmd))
			if err != nil {
				return err
			}
			chosen.Trusted = chosen.Trusted || yes
			if rehearse {
				return lesson.Rehearse(cmd.Context(), modes.Config(), chosen, func(title, text string) {
					fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n\n", title, strings.TrimSpace(text))
				})
			}
			return workbench.Run(cmd.Context(), workbenchConfig(cmd), func(shell *workbench.Shell) error {
				err := lesson.Start(shell, chosen)
				if err == nil && len(args) == 0 {
					lesson.Offer(shell)
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "print the built-in lessons")
	cmd.Flags().BoolVar(&rehearse, "rehearse", false, "press the keys of the lesson's solutions without a screen; print each page, and any mistakes")
	cmd.Flags().BoolVar(&yes, "yes", false, "let the solutions of a lesson file answer questions, such as whether to run a program")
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
