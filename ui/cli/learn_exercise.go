package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/ui/workbench/lesson"
)

// exercise prints an exercise's task or answer, or checks a student's model against it.
func (o *learnOptions) exercise(cmd *cobra.Command, l *lesson.Lesson) error {
	answer, err := l.Answer()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	switch {
	case o.task:
		fmt.Fprintln(out, model.Printable(l.Title))
		for i, part := range l.Task() {
			fmt.Fprintf(out, "\n%d. %s\n", i+1, printableLines(part))
		}
		return nil
	case o.answer:
		fmt.Fprint(out, printableLines(answer.Text))
		return nil
	}
	student, err := loadModel(cmd, o.check)
	if err != nil {
		return err
	}
	differences, err := lesson.Differences(cmd.Context(), answer.Model, student)
	if err != nil {
		return err
	}
	for _, difference := range differences {
		fmt.Fprintln(out, model.Printable(difference))
	}
	if len(differences) > 0 {
		return errFallsShort
	}
	fmt.Fprintln(out, "Right: your model allows the same tests as the task.")
	return nil
}
