package workbench

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"pairlab/ui/widget"
)

// Key is one record of the key table, which feeds dispatch, the footer, help,
// the command palette and the key reference.
type Key struct {
	// Keys are spelt as "a", "space" or "ctrl+s". With none, only the palette offers it.
	Keys []string
	Name string
	// Label gives the words for now, where they vary, as "restore row" for "remove row".
	Label func() string
	Help  string
	// Also has other words by which the palette finds it.
	Also string
	// Footer shows the key in the footer while it is enabled.
	Footer bool
	// Urgent moves it to the front of the footer, for a key that is the way out of a situation.
	Urgent bool
	// Disabled says why the key does nothing now, or returns "".
	Disabled func() string
	Run      func()
}

// KeyGroup is the keys of one view, or of the whole mode.
type KeyGroup struct {
	Title string
	Keys  []Key
	// view is the view that the keys belong to, or "" where they work anywhere.
	view string
}

func (k Key) label() string {
	if k.Label != nil {
		return k.Label()
	}
	return k.Name
}

func (k Key) whyDisabled() string {
	if k.Disabled == nil {
		return ""
	}
	return k.Disabled()
}

func (k Key) hint() widget.Text { return widget.KeyHint(k.Keys[0], k.label()) }

func bind(keys ...string) key.Binding { return key.NewBinding(key.WithKeys(keys...)) }

// The keys that dialogs share.
var (
	acceptKey   = bind("enter")
	cancelKey   = bind("esc")
	completeKey = bind("tab")
	nextKey     = bind("down", "ctrl+n")
	previousKey = bind("up", "ctrl+p")
	paletteKey  = bind(":", "ctrl+p")
	glossaryKey = bind("ctrl+g", "f2")
	suspendKey  = bind("ctrl+z")
)

// boundTo lists the records that a keystroke calls on.
func boundTo(pressed keystroke, records []Key) []Key {
	var bound []Key
	for _, record := range records {
		if pressed.is(bind(record.Keys...)) {
			bound = append(bound, record)
		}
	}
	return bound
}

// activeGroups lists the keys that work now, the one that wins a clash first.
func (s *Shell) activeGroups() []KeyGroup {
	var groups []KeyGroup
	if s.guide != nil {
		groups = append(groups, KeyGroup{Title: "Guide", Keys: s.guide.Keys()})
	}
	view := s.view()
	return append(groups,
		KeyGroup{Title: view.Name, Keys: view.Keys, view: view.Name},
		KeyGroup{Title: "In any pane", Keys: s.modeKeys},
		KeyGroup{Title: "In every mode", Keys: s.commonKeys})
}

// viewGroups lists each view's own keys.
func (s *Shell) viewGroups() []KeyGroup {
	var groups []KeyGroup
	for _, p := range s.panes {
		for _, view := range p.views {
			if len(view.Keys) > 0 {
				groups = append(groups, KeyGroup{Title: view.Name, Keys: view.Keys, view: view.Name})
			}
		}
	}
	return groups
}

// allGroups lists the keys that work now, then those of the other views.
func (s *Shell) allGroups() []KeyGroup {
	others := slices.DeleteFunc(s.viewGroups(), func(g KeyGroup) bool { return g.view == s.Focused() })
	return append(s.activeGroups(), others...)
}

// KeyTable lists the keys of the open mode, and those that all modes share.
func (s *Shell) KeyTable() (mode []KeyGroup, common []Key) {
	return append([]KeyGroup{{Title: "In any pane", Keys: s.modeKeys}}, s.viewGroups()...), s.commonKeys
}

// dispatch runs the first enabled record for a key, or says why there is none.
func (s *Shell) dispatch(pressed keystroke) {
	if take := s.stage().Take; take != nil && take(pressed.name) {
		return
	}
	refusal := ""
	for _, group := range s.activeGroups() {
		for _, record := range boundTo(pressed, group.Keys) {
			why := s.whyNot(record)
			if why == "" {
				record.Run()
				return
			}
			refusal = cmp.Or(refusal, why)
		}
	}
	refusal = cmp.Or(refusal, s.whereKeyWorks(pressed))
	if refusal != "" && !pressed.is(cancelKey) {
		s.Warn(refusal)
	}
}

// whereKeyWorks helps a user who pressed a key in the wrong pane.
func (s *Shell) whereKeyWorks(pressed keystroke) string {
	var views []string
	for _, group := range s.viewGroups() {
		if len(boundTo(pressed, group.Keys)) > 0 {
			views = append(views, group.Title)
		}
	}
	if views == nil {
		return ""
	}
	return pressed.name + " does nothing here; it works in " + strings.Join(views, ", ")
}

// run runs a record that was chosen by name or by a click.
func (s *Shell) run(record Key) {
	if why := s.whyNot(record); why != "" {
		s.Warn(why)
		return
	}
	record.Run()
}

// Unless is a Key.Disabled for a key that needs something under the cursor.
func Unless[T any](selected func() (T, bool), reason string) func() string {
	return func() string {
		if _, ok := selected(); !ok {
			return reason
		}
		return ""
	}
}
