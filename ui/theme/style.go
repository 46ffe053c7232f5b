package theme

// Style is how a cell looks: one tone, any flags and one ground, joined with |.
type Style uint16

// The tones colour the text.
const (
	Plain Style = iota
	// Muted is for notes and hints, and for what is impossible or switched off.
	Muted
	// Faint is for borders and rulers, never for words.
	Faint
	// Accent is for the focus, keys, and what only one row covers.
	Accent
	Good
	Bad
	Warn
	Keyword
	// Name is for factors and states.
	Name
	// Literal is for values and events.
	Literal

	toneMask Style = 0xf
)

// The grounds colour the cell behind the text.
const (
	Cursor Style = (iota + 1) << groundShift
	// Resting is the cursor of a pane that has no focus.
	Resting
	// Lit marks what is related to the cursor in another pane.
	Lit
	// Alarm marks what is lost or missing.
	Alarm
	Heat1
	Heat2
	Heat3
	// Field is text that is being edited.
	Field
	// Inverse swaps text and ground, for badges and the caret.
	Inverse

	groundShift       = 4
	groundMask  Style = 0xf << groundShift
)

// The flags.
const (
	Bold Style = 1 << (iota + 8)
	Strike
	Underline

	styleCount = int(Underline) << 1
)

// Over lays a style on another: flags add up, and a tone or ground that s
// lacks is taken from under.
func (s Style) Over(under Style) Style {
	if s&toneMask != 0 {
		under &^= toneMask
	}
	if s&groundMask != 0 {
		under &^= groundMask
	}
	return s | under
}

// Ground is the style without its tone and flags.
func (s Style) Ground() Style { return s & groundMask }

// The glyphs. Each is one cell wide.
const (
	GlyphCursor     = "▸"
	GlyphLit        = "»"
	GlyphCovered    = "●"
	GlyphOnly       = "○"
	GlyphMissing    = "✗"
	GlyphImpossible = "·"
	GlyphPassed     = "✓"
	GlyphRetest     = "↻"
	GlyphWarning    = "!"
	GlyphPinned     = "⚑"
	GlyphOff        = "–"
	GlyphBusy       = "…"
	GlyphUnknown    = "?"
)
