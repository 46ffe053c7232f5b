package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"pairlab/engine/tour"
	"pairlab/model/load"
	"pairlab/model/machine"
	"pairlab/model/machine/source"
)

const (
	switchFlag  = "switch"
	statesFlag  = "states"
	withinFlag  = "within"
	onlyFlag    = "only"
	diagramFlag = "diagram"
	lengthFlag  = "max-length"
	ignoredFlag = "check-ignored"
)

// isMachine reports whether a file holds a state machine. It never reads standard input or a pipe.
func isMachine(path string) bool {
	var data []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
		data, _ = os.ReadFile(path) // A file that cannot be read is reported by whoever reads it next.
	}
	f, err := load.Open(path, data, load.Options{})
	return err == nil && f.Kind() == load.Machine
}

// machineFlags adds the options that pick a machine, and the level to cover.
func machineFlags(cmd *cobra.Command) {
	cmd.Flags().Int(switchFlag, 0, "for a machine: cover each sequence of `N`+1 transitions; 0 covers each transition")
	cmd.Flags().Bool(statesFlag, false, "for a machine: cover only the states")
	cmd.Flags().StringArray(onlyFlag, nil,
		"for a machine: cover only `NAME`, a state, an event or an arrow (\"A --> B\"); may be repeated")
	cmd.MarkFlagsMutuallyExclusive(switchFlag, statesFlag)
	machinePartFlags(cmd)
}

func machinePartFlags(cmd *cobra.Command) {
	cmd.Flags().String(withinFlag, "", "for a machine: test only the composite state `NAME`")
	cmd.Flags().Int(diagramFlag, 0, "in a file with several state diagrams, read diagram number `N`")
}

// goalFlags adds the options that shape a tour, beside those of machineFlags.
func goalFlags(cmd *cobra.Command) {
	cmd.Flags().Int(lengthFlag, 0, "for a machine: allow at most `N` steps in one test")
	cmd.Flags().Bool(ignoredFlag, false, "for a machine: add a step for each ignored event, to see that it changes nothing")
}

func goalOf(cmd *cobra.Command) (goal tour.Goal, err error) {
	goal.MaxLength, _ = cmd.Flags().GetInt(lengthFlag)
	goal.CheckIgnored, _ = cmd.Flags().GetBool(ignoredFlag)
	goal.Level, err = levelOf(cmd)
	return goal, err
}

func levelOf(cmd *cobra.Command) (tour.Level, error) {
	if states, _ := cmd.Flags().GetBool(statesFlag); states {
		return tour.AllStates, nil
	}
	switches, _ := cmd.Flags().GetInt(switchFlag)
	if switches < 0 || tour.Level(switches) > tour.MaxSwitch {
		return 0, fmt.Errorf("--switch must be from 0 to %d", tour.MaxSwitch)
	}
	return tour.Level(switches), nil
}

func readMachineFile(cmd *cobra.Command, path string) (*source.File, error) {
	f, err := openFile(cmd, path)
	if err != nil {
		return nil, err
	}
	if kind := f.Kind(); kind != load.Machine && kind != load.Table {
		return nil, f.Refusal("a state machine")
	}
	pick, _ := cmd.Flags().GetInt(diagramFlag)
	return source.ReadPart(displayName(path), f.Text.Content, pick, loadOptions(cmd).Sheet), nil
}

// machineOf gives a file's machine, or the part of it that --within names.
func machineOf(cmd *cobra.Command, f *source.File) (*machine.Machine, error) {
	if f.Machine == nil {
		return nil, f.Diagnostics.Err()
	}
	if len(f.Machine.States) == 0 {
		return nil, errors.New(f.Name + `: the machine has no state; add a line such as "[*] --> Idle"`)
	}
	if name, _ := cmd.Flags().GetString(withinFlag); name != "" {
		return f.Machine.Within(name)
	}
	return f.Machine, nil
}

// loadMachine reads a machine and prints its warnings.
func loadMachine(cmd *cobra.Command, path string) (*machine.Machine, error) {
	f, err := readMachineFile(cmd, path)
	if err != nil {
		return nil, err
	}
	warn(cmd, f.Diagnostics)
	m, err := machineOf(cmd, f)
	if names, _ := cmd.Flags().GetStringArray(onlyFlag); err == nil && len(names) > 0 {
		return m.Only(names...)
	}
	return m, err
}

func readScripts(cmd *cobra.Command, m *machine.Machine, path string) ([]tour.Script, error) {
	sheet, err := readSheet(cmd, path, tour.ScriptTitles())
	if err != nil {
		return nil, err
	}
	scripts, err := tour.ReadScripts(m, &sheet.Table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", displayName(path), err)
	}
	return scripts, nil
}
