package theme

import (
	"regexp"
	"testing"
)

func TestMonochromeShowsTheCursorButNoColour(t *testing.T) {
	theme := New(Look{Depth: Monochrome})
	colour := regexp.MustCompile(`[\[;](3|4|9|10)\d`)
	for tone := Plain; tone <= Literal; tone++ {
		for ground := Style(0); ground <= Inverse; ground += Cursor {
			if sequence := theme.Sequence(tone | ground); colour.MatchString(sequence) {
				t.Errorf("style %#x has a colour: %q", tone|ground, sequence)
			}
		}
	}
	if got := theme.Sequence(Cursor); got != "\x1b[m\x1b[7m" {
		t.Errorf("the cursor is %q, not inverse", got)
	}
}

func TestLightAndDarkDiffer(t *testing.T) {
	dark, light := New(Look{Depth: Colours256}), New(Look{Depth: Colours256, Light: true})
	for tone := Muted; tone <= Literal; tone++ {
		if dark.Sequence(tone) == light.Sequence(tone) {
			t.Errorf("tone %d is the same on both", tone)
		}
	}
}

func TestOverKeepsWhatTheUpperStyleLacks(t *testing.T) {
	if got := (Bad | Bold).Over(Good | Lit | Strike); got != Bad|Bold|Lit|Strike {
		t.Errorf("got %#x", got)
	}
}
