package widget

import (
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pairlab/ui/terminal"
	"pairlab/ui/theme"
)

func drawn(width, height int, draw func(Canvas)) []string {
	var frame Frame
	c := frame.Reset(width, height)
	c.Focused = true
	draw(c)
	return strings.Split(frame.Render(theme.New(theme.Look{})), "\n")
}

func awkwardText() *rapid.Generator[string] {
	pieces := []string{
		"a", "word ", " ", "浏", "👩‍💻", "🇯🇵", "é", "❤️",
		"\x1b[31m", "\n", "\r\n", "\t", "\xff", "\u202e", "\u0301", "\u200b",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(p []string) string { return strings.Join(p, "") })
}

func TestNoTextOverflowsOrEscapes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 12).Draw(t, "width")
		line := drawn(width, 1, func(c Canvas) {
			for range 3 {
				c.Put(rapid.IntRange(-3, 12).Draw(t, "x"), 0, theme.Bad, awkwardText().Draw(t, "text"))
			}
		})
		if len(line) != 1 || ansi.StringWidth(line[0]) > width || strings.ContainsAny(line[0], "\x1b\t\r\u202e") {
			t.Fatalf("%q on a canvas %d wide", line, width)
		}
	})
}

func TestWrapKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	solid := strings.NewReplacer(" ", "", "\n", "", "\r", "")
	rapid.Check(t, func(t *rapid.T) {
		text, width := awkwardText().Draw(t, "text"), rapid.IntRange(2, 10).Draw(t, "width")
		kept := ""
		for _, line := range Wrap(Plain(text), width) {
			if kept += line.String(); line.Width() > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if lost := strings.TrimPrefix(solid.Replace(text), solid.Replace(kept)); Width(lost) > 0 {
			t.Fatalf("wrapping %q lost %q", text, lost)
		}
	})
}

func TestFit(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{{"Chrome", 6, "Chrome"}, {"Chrome", 5, "Chro…"}, {"浏览器", 4, "浏…"}, {"浏览器", 1, "…"}, {"a", 0, ""}} {
		if got := Fit(c.text, c.width); got != c.want {
			t.Errorf("Fit(%q, %d) = %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestBarIsFullOnlyWhenComplete(t *testing.T) {
	if got := Bar(999_999, 1_000_000, 4).String(); got != "━━━┄" {
		t.Errorf("an incomplete bar is %q", got)
	}
}

func TestListAsksOnlyForWhatIsInView(t *testing.T) {
	var list List
	asked := 0
	list.Select(500_000)
	lines := drawn(12, 2, func(c Canvas) {
		list.Draw(c, 1_000_000, func(i int) Item { asked++; return Item{Text: Plain(strconv.Itoa(i))} })
	})
	if diff := cmp.Diff([]string{"  499999   ▐", "▸ 500000    "}, lines); diff != "" || asked > 10 {
		t.Errorf("asked for %d items\n%s", asked, diff)
	}
}

func TestGridKeepsItsHeaderAndFixedColumn(t *testing.T) {
	table := Table{Fixed: 1, Rows: 50, Cell: func(row, column int) Text { return Plain(strconv.Itoa(row + column)) }}
	for _, title := range strings.Fields("ID A B C D E F") {
		table.Columns = append(table.Columns, Column{Title: Plain(title), Width: 2})
	}
	var grid Grid
	draw := func(c Canvas) { grid.Draw(c, table) }
	drawn(14, 2, draw)
	grid.Move(Last)
	grid.SelectColumn(4)
	if diff := cmp.Diff([]string{"  ID ‹C   D  ›", "▸ 49  52 [53] "}, drawn(14, 2, draw)); diff != "" {
		t.Error(diff)
	}
}

func TestEditorMovesByWholeGlyphsAndWords(t *testing.T) {
	e := NewEditor("")
	e.SetText("один 👩‍💻 два")
	for _, key := range []string{"ctrl+w", "left", "backspace", "home", "delete"} {
		e.Update(terminal.Key(key))
	}
	if e.Insert("О"); e.Text() != "Один  " {
		t.Errorf("got %q", e.Text())
	}
}

func TestEditorScrollsToItsCaret(t *testing.T) {
	e := NewEditor("")
	e.SetText("0123456789")
	if got := drawn(6, 1, func(c Canvas) { e.Draw(c, Plain(e.Text())) })[0]; got != "‹789  " {
		t.Errorf("got %q", got)
	}
}

func TestAListKeepsItsIndentAndItsSumWhereItWraps(t *testing.T) {
	var got []string
	const reason = "No row serves two:\n  each of 5 loans with 5 ages     25\n  students\t3\n        28\n\n  - one more line that wraps"
	for _, line := range WrapList(Plain(reason), 24) {
		got = append(got, strings.TrimRight(line.String(), " "))
	}
	want := []string{
		"No row serves two:",
		"  each of 5 loans",
		"  with 5 ages         25",
		"  students             3",
		"                      28",
		"",
		"  - one more line that",
		"    wraps",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAProjectorsPlainTextIsBoldFromTheStartOfALineToItsEnd(t *testing.T) {
	if got := Plain("a").Render(theme.New(theme.Look{Depth: theme.Colours256, Contrast: true})); got != "\x1b[m\x1b[1ma\x1b[m" {
		t.Errorf("got %q", got)
	}
}
