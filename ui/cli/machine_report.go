package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"pairlab/engine/tour"
	"pairlab/ui/report/html"
)

// reportMachine is "pairlab report MACHINE [TESTS]". With no tests it designs them.
func reportMachine(cmd *cobra.Command, args []string, out *output) (err error) {
	subject := html.MachineSubject{Name: filepath.Base(displayName(args[0]))}
	if subject.Goal, err = goalOf(cmd); err != nil {
		return err
	}
	if subject.Machine, err = loadMachine(cmd, args[0]); err != nil {
		return err
	}
	if len(args) == 2 {
		subject.TestsName = filepath.Base(displayName(args[1]))
		if subject.Tests, err = readScripts(cmd, subject.Machine, args[1]); err != nil {
			return err
		}
	} else {
		t, err := tour.Design(cmd.Context(), subject.Machine, subject.Goal)
		if err != nil {
			return fmt.Errorf("%s: %w", displayName(args[0]), err)
		}
		subject.Tests = tour.Scripts(subject.Machine, t.Tests)
	}
	page, err := html.Machine(cmd.Context(), subject)
	if err != nil {
		return fmt.Errorf("%s: %w", displayName(args[0]), err)
	}
	return out.writeBytes(cmd, page)
}
