package terminal

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/atotto/clipboard"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"pairlab/engine/run/process"
	"pairlab/ui/terminal/hush"
)

func init() { hush.Restore() }

// Run shows a model on the whole screen until it quits, or the terminal hangs up.
func Run(ctx context.Context, model tea.Model) error {
	var program *tea.Program
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithOutput(steadyOutput{os.Stdout})}
	if runtime.GOOS == "windows" {
		keys := WindowsKeys{Send: func(msg tea.Msg) { program.Send(msg) }, Clipboard: clipboard.ReadAll}
		options = append(options, tea.WithFilter(keys.Filter))
	}
	program = tea.NewProgram(model, options...)

	// Bubble Tea handles SIGTERM, not SIGHUP. Ctrl-C arrives as a key; as a signal it is for an editor that has the terminal.
	hangUp, stop := process.UntilSignal(context.WithoutCancel(ctx), syscall.SIGHUP)
	defer stop()
	defer context.AfterFunc(hangUp, program.Quit)()
	defer ReserveThreads()()
	_, err := program.Run()
	return err
}

// steadyOutput asks the terminal to show each frame at once, and not to wrap
// a line in which it finds an emoji wider than we do.
type steadyOutput struct{ *os.File }

func (o steadyOutput) Write(data []byte) (int, error) {
	_, err := o.WriteString(ansi.SetModeSynchronizedOutput + ansi.ResetModeAutoWrap +
		string(data) + ansi.SetModeAutoWrap + ansi.ResetModeSynchronizedOutput)
	return len(data), err
}

// ReserveThreads lets Go run more threads than there are cores, until the
// returned function is called. Otherwise a key waits behind the engine's
// goroutines, 10 ms for each; the system's scheduler lets it in at once.
func ReserveThreads() (release func()) {
	const spare = 8
	before := runtime.GOMAXPROCS(2*runtime.GOMAXPROCS(0) + spare)
	return func() { runtime.GOMAXPROCS(before) }
}

// Console is the terminal that the program runs on.
type Console struct{}

// Lend runs a program on the terminal, and then delivers the message that done returns.
func (Console) Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	// Left unset, this would be steadyOutput, and the program would get a pipe.
	if command.Stdout == nil {
		command.Stdout = os.Stdout
	}
	return tea.ExecProcess(command, done)
}

// emit writes a request whose failure shows as no answer.
func emit(sequence string) { _, _ = os.Stdout.WriteString(sequence) }
