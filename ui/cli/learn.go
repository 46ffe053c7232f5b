package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/lesson"
	"pairlab/ui/workbench/modes"
)

type learnOptions struct {
	list, rehearse, yes, task, answer bool
	step                              int
	check                             string
}

func learnCommand() *cobra.Command {
	var o learnOptions
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: "Take a guided lesson, or do an exercise",
		Long: "Opens a lesson or an exercise in the workbench, by its number or name, or from a file of your own.\n" +
			"With no name, it offers them all. The first needs no knowledge of pairwise testing.\n" +
			"A lesson goes on at the step where you left it.",
		Example: "  pairlab learn\n  pairlab learn 2 --step 4\n  pairlab learn login --check my-login.pict\n" +
			"  pairlab learn week3.lesson --rehearse",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLessons,
		RunE:              o.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.list, "list", false, "print the built-in lessons and exercises")
	flags.IntVar(&o.step, "step", 0, "start at step `N`")
	flags.BoolVar(&o.task, "task", false, "print an exercise's task")
	flags.StringVar(&o.check, "check", "", "check your model `FILE` against an exercise's task")
	flags.BoolVar(&o.answer, "answer", false, "print an exercise's worked answer, which is a model")
	flags.BoolVar(&o.rehearse, "rehearse", false, "play the lesson without a screen; print each page, and any mistakes in it")
	flags.BoolVar(&o.yes, "yes", false, "let a lesson file answer questions for you, such as whether to run a program")
	return cmd
}

func (o *learnOptions) run(cmd *cobra.Command, args []string) error {
	jobs := slices.DeleteFunc([]string{"list", "step", "task", "check", "answer", "rehearse"},
		func(name string) bool { return !cmd.Flags().Changed(name) })
	if len(jobs) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together; give one of them", jobs[0], jobs[1])
	}
	exercise := o.task || o.answer || cmd.Flags().Changed("check")
	if exercise && len(args) == 0 {
		return fmt.Errorf("--%s needs an exercise, as in: pairlab learn login --task; pairlab learn --list names them", jobs[0])
	}
	config := workbenchConfig(cmd)
	if o.list {
		return listLessons(cmd, lesson.ReadProgress(config.Progress))
	}
	chosen, err := lesson.Find(cmp.Or(strings.Join(args, ""), "1"), encodingOf(cmd))
	if err != nil {
		return err
	}
	chosen.Trusted = chosen.Trusted || o.yes
	switch {
	case exercise:
		return o.exercise(cmd, chosen)
	case o.rehearse:
		return lesson.Rehearse(cmd.Context(), modes.Config(), chosen, func(title, text string) {
			fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n\n", model.Printable(title), printableLines(strings.TrimSpace(text)))
		})
	case cmd.Flags().Changed("step") && (o.step < 1 || o.step > len(chosen.Steps)):
		return fmt.Errorf("there is no step %d; this lesson has steps 1 to %d", o.step, len(chosen.Steps))
	}
	return workbench.Run(cmd.Context(), config, func(shell *workbench.Shell) error {
		switch {
		case o.step > 0:
			return lesson.StartAt(shell, chosen, o.step-1)
		case len(args) > 0:
			return lesson.Resume(shell, chosen)
		}
		err := lesson.Start(shell, chosen)
		if err == nil {
			lesson.Offer(shell)
		}
		return err
	})
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = model.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func listLessons(cmd *cobra.Command, progress lesson.Progress) error {
	lessons, err := lesson.BuiltIn()
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for i, l := range lessons {
		fmt.Fprintf(out, "%2d\t%s\t%s\t%s\n", i+1, l.Name, l.Title, strings.TrimSpace(l.Summary+" "+progress.Of(l).Mark()))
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
