package workbench

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// FilePicker asks for a path, which can be typed or chosen from its folder.
type FilePicker struct {
	Title string
	// Start is a folder to look in, or a path to suggest.
	Start string
	// New asks for a file to write: it need not exist, and if it does the user is asked.
	// Typing replaces the suggested name, and a name with no extension gets that one's.
	New bool
	// Refuse, if set, can turn a path down before the user is asked about it.
	Refuse func(path string) error
	// Accept takes the path. An error keeps the picker open.
	Accept func(path string) error
}

// PickFile opens a file picker.
func (s *Shell) PickFile(p FilePicker) {
	d := &filePicker{FilePicker: p, chooser: chooser{editor: widget.NewEditor("")}}
	if p.Start == "." {
		p.Start = ""
	}
	if isFolder(p.Start) {
		p.Start = filepath.Clean(p.Start) + separator
	}
	d.enter(p.Start)
	d.suggested = p.New && !isFolder(p.Start)
	s.open(d)
}

// PickingFile reports whether a file picker has the keys.
func (s *Shell) PickingFile() bool {
	_, picking := s.dialog.(*filePicker)
	return picking
}

const separator = string(filepath.Separator)

type filePicker struct {
	FilePicker
	chooser
	shown []Option
	fault error
	// suggested is set until the first key.
	suggested bool
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~"+separator) {
		return home + path[1:]
	}
	return path
}

func (p *filePicker) enter(text string) {
	p.editor.SetText(text)
	p.Select(0)
	p.list()
}

// list shows the typed folder's entries that match the typed name.
func (p *filePicker) list() {
	folder, name := filepath.Split(p.editor.Text())
	entries, err := os.ReadDir(filepath.Join(expandHome(folder), "."))
	p.fault = err
	var files, folders []Option
	for _, entry := range entries {
		switch {
		case strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(name, "."):
		case entry.IsDir():
			folders = append(folders, Option{Name: entry.Name() + separator})
		default:
			files = append(files, Option{Name: entry.Name()})
		}
	}
	p.shown = narrow(slices.Concat(files, folders, []Option{{Name: ".." + separator, Detail: "the folder above"}}), name)
	if p.New {
		// What was typed comes first, so that Enter never picks a look-alike to overwrite.
		if name != "" && filepath.Ext(name) == "" && !isFolder(expandHome(folder+name)) {
			name += filepath.Ext(p.Start)
		}
		p.shown = slices.DeleteFunc(p.shown, func(o Option) bool { return o.Name == name })
		p.shown = slices.Insert(p.shown, 0, Option{Name: name, Detail: "enter writes this; or type another name"})
	}
	p.SetLen(len(p.shown))
}

// chosen is the path under the cursor, or the typed one where nothing matches.
func (p *filePicker) chosen() string {
	if len(p.shown) == 0 {
		return p.editor.Text()
	}
	folder, _ := filepath.Split(p.editor.Text())
	return folder + p.shown[p.Index()].Name
}

func (p *filePicker) press(s *Shell, key keystroke) {
	if p.suggested && key.text != "" {
		folder, _ := filepath.Split(p.editor.Text())
		if filepath.IsAbs(key.text) || strings.HasPrefix(key.text, "~") || strings.HasPrefix(key.text, separator) {
			folder = ""
		}
		p.editor.SetText(folder)
	}
	p.suggested = false
	path := p.chosen()
	switch {
	case key.is(cancelKey):
		s.dialog = nil
	case !key.is(acceptKey, completeKey):
		if p.chooser.press(key) {
			p.list()
		}
	case isFolder(expandHome(path)):
		p.enter(strings.TrimSuffix(filepath.Clean(path), separator) + separator)
	case key.is(completeKey):
		p.enter(path)
	case path == "":
		p.fault = errors.New("type a name for the file")
	default:
		p.choose(s, expandHome(path))
	}
}

func (p *filePicker) choose(s *Shell, path string) {
	if p.Refuse != nil {
		if p.fault = p.Refuse(path); p.fault != nil {
			return
		}
	}
	accept := func() {
		s.dialog = nil
		p.fault = p.Accept(path)
		if p.fault != nil {
			s.dialog = p
		}
	}
	if _, err := os.Stat(path); !p.New || err != nil {
		accept()
		return
	}
	s.Confirm(path+" exists already.",
		Answer{Key: "y", Name: "replace it", Run: accept},
		Answer{Key: "n", Name: "choose another name", Run: func() { s.dialog = p }})
}

func (p *filePicker) keys(*Shell) []Key {
	return []Key{button("enter", "choose"), button("tab", "complete"), button("ctrl+u", "clear"), button("esc", "cancel")}
}

func (p *filePicker) view(s *Shell, screen widget.Canvas, under string) string {
	if s.guide != nil && s.layout.room.Dy() >= leastHeight {
		// A lesson's text may hold the name to type.
		screen = screen.Sub(0, 0, screen.W, s.layout.room.Max.Y+1)
	}
	box := window(screen, windowWidth(screen), pickerLines)
	c := inside(box)
	var fault []widget.Text
	if p.fault != nil {
		fault = widget.WrapTo(widget.S(theme.Bad, theme.GlyphMissing+" "+p.fault.Error()), c.W-2, messageLines)
	}
	p.draw(s, c.Sub(0, 0, c.W, c.H-len(fault)), p.shown, "type a name or a path")
	for i, line := range fault {
		c.Text(1, c.H-len(fault)+i, line)
	}
	return s.windowView(under, box, p.Title, c.Render(s.theme))
}
