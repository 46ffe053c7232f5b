package workbench

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Picker offers a list that typing narrows.
type Picker struct {
	Title   string
	Options []Option
	// Selected is the option that the cursor starts on.
	Selected int
	// Narrow is for short options. It stands at the top left, and leaves the suite and the map in plain view.
	Narrow bool
}

// Option is one choice of a picker.
type Option struct {
	Name, Detail string
	// Also has other words that find it.
	Also string
	// Key is the key that does the same without the picker.
	Key string
	// Disabled says why the option would do nothing now.
	Disabled string
	Run      func()
}

// Pick opens a picker.
func (s *Shell) Pick(p Picker) {
	d := &picker{Picker: p, chooser: chooser{editor: widget.NewEditor("")}, shown: p.Options}
	d.SetLen(len(p.Options))
	d.Select(p.Selected)
	s.open(d)
}

type picker struct {
	Picker
	chooser
	shown []Option
}

func (p *picker) press(s *Shell, key keystroke) {
	switch {
	case key.is(cancelKey):
		s.dialog = nil
	case key.is(acceptKey) && len(p.shown) > 0:
		s.dialog = nil
		p.shown[p.Index()].Run()
	case p.chooser.press(key):
		p.shown = narrow(p.Options, p.editor.Text())
		p.SetLen(len(p.shown))
	}
}

// narrow ranks an exact name first, then names that hold each word typed, then
// details that do, then names that hold its letters in order.
func narrow(options []Option, query string) []Option {
	words := strings.Fields(model.Fold(query))
	if len(words) == 0 {
		return options
	}
	var ranks [4][]Option
	var rest []Option
	var names []string
	for _, option := range options {
		rank := 0
		switch name := model.Fold(option.Name); {
		case name == strings.Join(words, " "):
		case strings.HasPrefix(name, words[0]) && holdsAll(name, words):
			rank = 1
		case holdsAll(name+" "+model.Fold(option.Also), words):
			rank = 2
		case holdsAll(name+" "+model.Fold(option.Detail), words):
			rank = 3
		default:
			rest, names = append(rest, option), append(names, model.Printable(option.Name))
			continue
		}
		ranks[rank] = append(ranks[rank], option)
	}
	shown := slices.Concat(ranks[:]...)
	for _, match := range fuzzy.Find(model.Printable(query), names) {
		shown = append(shown, rest[match.Index])
	}
	return shown
}

func (p *picker) keys(*Shell) []Key {
	return []Key{button("enter", "choose"), button("esc", "cancel"), button("down", "next")}
}

func (p *picker) view(s *Shell, screen widget.Canvas, under string) string {
	width := windowWidth(screen)
	// The top stays where it is as the list narrows.
	lines := func(options []Option) int { return min(max(len(options), 1), pickerLines, screen.H-6) + 2 }
	top := (screen.H - lines(p.Options) - border) / 2
	room := screen.Sub(0, max(top-1, 0), screen.W, lines(p.shown)+border+2)
	if p.Narrow {
		width = min(width, dialogWidth/2, max(screen.W/2, leastWidth/2))
		room = screen.Sub(0, s.headerHeight()-1, width, room.H)
	}
	box := window(room, width, lines(p.shown))
	p.draw(s, inside(box), p.shown, "type to narrow the list")
	return s.windowView(under, box, p.Title, inside(box).Render(s.theme))
}

func (p *picker) dims() bool { return !p.Narrow }

// pickerLines is the most options in view at once.
const pickerLines = 18

var pageUpKey, pageDownKey = bind("pgup"), bind("pgdown")

// chooser is a line of text above a list of options.
type chooser struct {
	widget.List
	editor widget.Editor
}

func (*chooser) dims() bool { return true }

// press moves in the list or edits the text, and reports whether the text changed.
func (c *chooser) press(key keystroke) bool {
	before := c.editor.Text()
	switch {
	case key.is(previousKey):
		c.Move(widget.Up)
	case key.is(nextKey):
		c.Move(widget.Down)
	case key.is(pageUpKey):
		c.Move(widget.PageUp)
	case key.is(pageDownKey):
		c.Move(widget.PageDown)
	default:
		key.edit(&c.editor)
	}
	if c.editor.Text() == before {
		return false
	}
	c.Select(0)
	return true
}

func (c *chooser) draw(s *Shell, canvas widget.Canvas, options []Option, placeholder string) {
	field := canvas.Inset(1).Line(0)
	c.editor.Draw(field, widget.Plain(c.editor.Text()))
	if c.editor.Text() == "" {
		field.Put(2, 0, theme.Muted, placeholder)
	}
	list := canvas.Below(2)
	if len(options) == 0 {
		list.Hint("Nothing matches.")
	}
	nameWidth := 0
	for _, option := range options {
		nameWidth = max(nameWidth, widget.Width(option.Name))
	}
	c.Draw(list, len(options), func(i int) widget.Item { return options[i].item(min(nameWidth, list.W/2)) })
	first, end := c.Window(list.H, func(int) int { return 1 })
	list.Sub(0, 0, list.W, end-first).OnClick(func(_, y int) {
		c.Select(first + y)
		s.press(keystroke{name: "enter"})
	})
}

func (o Option) item(nameWidth int) widget.Item {
	name := o.Name + strings.Repeat(" ", max(nameWidth-widget.Width(o.Name), 0)+2)
	item := widget.Item{Text: widget.Plain(name).Add(theme.Muted, o.Detail)}
	if o.Disabled != "" {
		item.Text = widget.S(theme.Muted, name+"("+o.Disabled+")")
	}
	if o.Key != "" {
		item.Note = widget.S(theme.Accent|theme.Bold, o.Key)
	}
	return item
}
