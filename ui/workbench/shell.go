package workbench

import (
	"context"
	"os/exec"

	"github.com/charmbracelet/bubbles/help"
	tea "github.com/charmbracelet/bubbletea"

	"pairlab/model/file"
	"pairlab/ui/jobs"
	"pairlab/ui/terminal"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Shell is the workbench's Bubble Tea model, and the services that modes call.
type Shell struct {
	// Scheduler runs the open mode's jobs. They end when another mode opens.
	*jobs.Scheduler

	config Config
	mode   Mode
	panes  [PaneCount]pane
	// keys work in every pane: the mode's, the program's, then the shell's own.
	modeKeys, commonKeys []Key

	guide   Guide
	welcome widget.Text
	// guideLines is the most that the guide's text has needed.
	guideLines int

	width, height     int
	focus             int
	zoomed, projector bool
	theme             *theme.Theme
	frame             widget.Frame
	borders           borders
	layout            layout
	help              help.Model
	activity          activity

	dialog  dialog
	message widget.Text
	query   string
	// waiting has the keys that were pressed during a Hold.
	waiting []keystroke

	commands   []tea.Cmd
	background terminal.BackgroundReply
	terminal   Terminal
	// left is set once the user has chosen to quit.
	left bool
}

// Terminal is what the shell needs of a terminal, beside keys and frames. See terminal.Console.
type Terminal interface {
	Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd
	Copy(ctx context.Context, text string) (note string, err error)
	WhyNoSuspend() string
}

// The size assumed until the terminal tells its own.
const defaultWidth, defaultHeight = 80, 24

// New returns a shell with no mode; Load gives it one.
func New(config Config, look theme.Look, console Terminal) *Shell {
	s := &Shell{
		config: config, width: defaultWidth, height: defaultHeight, focus: mainPane,
		theme: theme.New(look), terminal: console,
	}
	s.Scheduler = jobs.New(s.Fail)
	s.help = newHelp(s.theme)
	return s
}

// Mode is the open mode.
func (s *Shell) Mode() Mode { return s.mode }

// Load replaces the open mode without asking. If it fails, the old mode stays.
func (s *Shell) Load(source Source) error {
	return s.Switch(func() (Mode, error) { return s.config.Open(s, source) })
}

// Switch is Load for a mode that no source names, such as a new or recovered document.
func (s *Shell) Switch(open func() (Mode, error)) error {
	var mode Mode
	if err := s.Replace(func() (err error) { mode, err = open(); return err }); err != nil {
		return err
	}
	if s.mode != nil {
		s.mode.Close(false)
	}
	s.mode, s.modeKeys, s.commonKeys = mode, mode.Keys(), s.shellKeys()
	if s.config.Keys != nil {
		s.commonKeys = append(s.config.Keys(s), s.commonKeys...)
	}
	for i, views := range mode.Panes() {
		s.panes[i] = pane{views: views}
	}
	s.focus, s.zoomed, s.welcome, s.layout = mainPane, false, nil, layout{}
	if starter, ok := mode.(Starter); ok {
		s.Focus(starter.FirstView())
	}
	return nil
}

// Open replaces the open mode, after asking about unsaved work.
func (s *Shell) Open(source Source) {
	s.Leave(func() { s.Fail(s.Load(source)) })
}

// Leave calls then once no unsaved work would be lost against the user's will.
func (s *Shell) Leave(then func()) {
	if s.mode == nil || !s.mode.Unsaved() || s.Practising() {
		then()
		return
	}
	s.Confirm(s.mode.Header().File+" has unsaved changes.",
		Answer{Key: "s", Name: "save them", Run: func() { s.mode.Save(then) }},
		Answer{Key: "d", Name: "discard them", Run: then})
}

func (s *Shell) quit() {
	s.Leave(func() {
		s.left = true
		s.commands = append(s.commands, tea.Quit)
	})
}

// Left reports whether the user has quit.
func (s *Shell) Left() bool { return s.left }

// Close ends all jobs and the mode; abruptly, unless the user has quit.
func (s *Shell) Close() {
	if s.mode != nil {
		s.mode.Close(!s.left)
	}
	s.Shutdown()
}

// Exec hands the terminal to another program, such as an editor, until it ends.
func (s *Shell) Exec(command *exec.Cmd, done func(error)) {
	s.commands = append(s.commands, s.terminal.Lend(command, func(err error) tea.Msg {
		return execEndedMsg(func() { done(err) })
	}))
}

// execEndedMsg carries what to do now that the terminal is ours again.
type execEndedMsg func()

// Copy puts text on the clipboard, and says how that went. What names the text, as "the suite".
func (s *Shell) Copy(what, text string) {
	s.Start("copy", func(ctx context.Context, _ *Job) func() {
		note, err := s.terminal.Copy(ctx, text)
		return func() {
			s.Say("Copied " + what + note)
			s.Fail(err)
		}
	})
}

// ProgressFile is where lessons keep their place; empty if they keep none.
func (s *Shell) ProgressFile() string { return s.config.Progress }

// RecoveryFolder is where modes keep copies of unsaved work; empty if they keep none.
func (s *Shell) RecoveryFolder() string { return s.config.Recovery }

// Encoding is the one that the user named for files that are not Unicode.
func (s *Shell) Encoding() file.Encoding { return s.config.Encoding }

// Init implements tea.Model.
func (s *Shell) Init() tea.Cmd {
	s.observe()
	return tea.Batch(s.takeCommands(), s.awaitReports)
}

// Update implements tea.Model.
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.resize(msg.Width, msg.Height)
	case tea.KeyMsg:
		s.receiveKey(msg)
	case terminal.KeysMsg:
		for _, key := range msg {
			s.refresh()
			s.receiveKey(key)
		}
	case tea.MouseMsg:
		s.receiveMouse(msg)
	case reportsMsg:
		s.Deliver(s.observeMode)
		s.release()
		s.commands = append(s.commands, s.awaitReports)
	case execEndedMsg:
		msg()
		s.commands = append(s.commands, tea.EnableMouseCellMotion)
	case tea.ResumeMsg:
		s.commands = append(s.commands, tea.EnableMouseCellMotion)
	}
	s.observe()
	return s, tea.Batch(s.takeCommands(), s.activity.update(msg, s.Busy()))
}

func (s *Shell) resize(width, height int) {
	if width > 0 && height > 0 {
		s.width, s.height, s.guideLines = width, height, 0
	}
}

// refresh is for keys that come in one message: each acts on what the one before it left on screen.
func (s *Shell) refresh() {
	s.observe()
	s.View()
}

func (s *Shell) takeCommands() tea.Cmd {
	command := tea.Batch(s.commands...)
	s.commands = nil
	return command
}

func (s *Shell) observe() {
	s.observeMode()
	if s.guide != nil {
		s.guide.Observe()
		// The guide may have edited the document, or opened another.
		s.observeMode()
	}
}

func (s *Shell) observeMode() {
	if observer, ok := s.mode.(Observer); ok {
		observer.Observe()
	}
	if s.mode == nil {
		return
	}
	for i := range s.panes {
		if view := s.panes[i].view(); view.Observe != nil {
			view.Observe()
		}
	}
	if light := s.view().Light; light != nil {
		light()
	}
}
