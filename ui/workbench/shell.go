package workbench

import (
	"os/exec"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"pairlab/model/file"
	"pairlab/ui/jobs"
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
	guide                Guide

	width, height     int
	focus             int
	zoomed, projector bool
	theme             *theme.Theme
	frame             widget.Frame

	dialog  dialog
	message widget.Text
	query   string
	// waiting has the keys that were pressed during a Hold.
	waiting []keystroke

	commands   []tea.Cmd
	background backgroundReply
	terminal   Terminal
	// left is set once the user has chosen to quit.
	left bool
}

// Terminal is what the shell needs of a terminal, beside keys and frames.
type Terminal interface {
	// Emit writes an escape sequence.
	Emit(sequence string)
	// Lend runs a program on the terminal, and then delivers the message that done returns.
	Lend(command *exec.Cmd, done tea.ExecCallback) tea.Cmd
}

// The size assumed until the terminal tells its own.
const defaultWidth, defaultHeight = 80, 24

// New returns a shell with no mode; Load gives it one.
func New(config Config, look theme.Look, terminal Terminal) *Shell {
	s := &Shell{
		config: config, width: defaultWidth, height: defaultHeight, focus: mainPane,
		theme: theme.New(look), terminal: terminal,
	}
	s.Scheduler = jobs.New(s.Fail)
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
	s.focus, s.zoomed = mainPane, false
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

// Practising reports whether the open document is a guide's, and not worth keeping.
func (s *Shell) Practising() bool {
	practice, ok := s.guide.(Practice)
	return ok && practice.Scratch()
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

// SetGuide shows a guide strip, or with nil removes it. It stays when another mode opens.
func (s *Shell) SetGuide(guide Guide) { s.guide = guide }

// Guide is the guide strip on show, or nil.
func (s *Shell) Guide() Guide { return s.guide }

// Say shows a message in the status line until the next key.
func (s *Shell) Say(text string) { s.message = widget.Plain(text) }

// Warn is Say for something that did not go as the user may expect.
func (s *Shell) Warn(text string) { s.message = widget.S(theme.Warn, theme.GlyphWarning+" "+text) }

// Fail shows an error, if there is one: in the status line, or over the panes if it has many lines.
func (s *Shell) Fail(err error) {
	if err == nil {
		return
	}
	text := widget.S(theme.Bad, theme.GlyphMissing+" "+err.Error())
	if strings.Count(err.Error(), "\n") >= statusLines {
		s.Show("That did not work", text)
	} else {
		s.message = text
	}
}

// Exec hands the terminal to another program, such as an editor, until it ends.
func (s *Shell) Exec(command *exec.Cmd, done func(error)) {
	s.commands = append(s.commands, s.terminal.Lend(command, func(err error) tea.Msg {
		return resumed(func() { done(err) })
	}))
}

// resumed carries what to do now that the terminal is ours again.
type resumed func()

// Emit writes an escape sequence of our own to the terminal, such as one that sets the clipboard.
func (s *Shell) Emit(sequence string) { s.terminal.Emit(sequence) }

// RecoveryFolder is where modes keep copies of unsaved work; empty if they keep none.
func (s *Shell) RecoveryFolder() string { return s.config.Recovery }

// Encoding is the one that the user named for files that are not Unicode.
func (s *Shell) Encoding() file.Encoding { return s.config.Encoding }

// Init implements tea.Model.
func (s *Shell) Init() tea.Cmd {
	s.observe()
	return s.takeCommands()
}

// Update implements tea.Model.
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			s.width, s.height = msg.Width, msg.Height
		}
	case tea.KeyMsg:
		s.receiveKey(msg)
	case tea.MouseMsg:
		s.receiveMouse(msg)
	case reportsMsg:
		s.Deliver(s.observeMode)
		s.release()
	case resumed:
		msg()
		s.commands = append(s.commands, tea.EnableMouseCellMotion)
	}
	s.observe()
	return s, s.takeCommands()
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

// View implements tea.Model.
func (s *Shell) View() string {
	s.draw()
	s.DropUnasked()
	return s.frame.Render(s.theme)
}
