package workbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"pairlab/ui/theme"
	"pairlab/ui/workbench/hush"
)

func init() { hush.Restore() }

// reportInterval is the least time between two frames that jobs cause.
const reportInterval = 8 * time.Millisecond

// heapSlack is the percentage of garbage allowed. A large heap here is tables
// of numbers, which cost the collector next to nothing to look over.
const heapSlack = 40

// Run shows the workbench until the user quits; start opens its first mode.
// However it ends, the terminal is restored and the mode is closed.
func Run(ctx context.Context, config Config, start func(*Shell) error) error {
	look, certain := theme.Detect()
	s := New(config, look, console{})
	defer s.Close()
	if err := start(s); err != nil {
		return err
	}
	width, height, err := term.GetSize(os.Stdout.Fd())
	if err != nil {
		return errors.New("the workbench needs a terminal; to print a suite, use: pairlab generate MODEL")
	}
	s.Update(tea.WindowSizeMsg{Width: width, Height: height})
	if !certain && look.Depth == theme.Colours256 && runtime.GOOS != "windows" {
		s.commands = append(s.commands, func() tea.Msg { s.Emit(ansi.RequestBackgroundColor); return nil })
	}

	// Ctrl-C arrives as a key; as a signal it is meant for an editor that has the terminal.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGHUP, syscall.SIGTERM)
	defer stop()
	defer ReserveThreads()()
	defer debug.SetGCPercent(debug.SetGCPercent(heapSlack))
	screen := &painter{Shell: s, terminal: os.Stdout}
	program := tea.NewProgram(screen, screen.options()...)
	go s.forwardReports(ctx, program)
	_, err = program.Run()
	if err == nil && !s.left || errors.Is(err, tea.ErrInterrupted) {
		return errors.New("stopped by a signal; the next start offers any unsaved work back")
	}
	return err
}

// ReserveThreads lets Go run more threads than there are cores, until the
// returned function is called. Otherwise a key waits behind the engine's
// goroutines, 10 ms for each; the system's scheduler lets it in at once.
func ReserveThreads() (release func()) {
	const spare = 8
	before := runtime.GOMAXPROCS(2*runtime.GOMAXPROCS(0) + spare)
	return func() { runtime.GOMAXPROCS(before) }
}

func (s *Shell) forwardReports(ctx context.Context, program *tea.Program) {
	for {
		msg, err := s.Await(ctx)
		if err != nil {
			program.Quit()
			return
		}
		program.Send(msg)
		time.Sleep(reportInterval)
	}
}

// console is the real Terminal.
type console struct{}

func (console) Emit(sequence string) { fmt.Fprint(os.Stdout, sequence) }

func (console) Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd {
	// Left unset, this would be our wrapped output, and the program would get a pipe.
	if command.Stdout == nil {
		command.Stdout = os.Stdout
	}
	return tea.ExecProcess(command, done)
}
