package process

import (
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestALineIsSplitAsTheShellSplitsIt(t *testing.T) {
	home, _ := os.UserHomeDir()
	for _, c := range []struct {
		dialect dialect
		line    string
		want    []string
	}{
		{posix, `"C:\tmp" #1`, []string{`C:\tmp`, "#1"}},
		{posix, `a\ b "\"\\\$" '\n'x '' "|" it\'s`, []string{"a b", `"\$`, `\nx`, "", "|", "it's"}},
		{posix, `~/run "~/x" ~-1`, []string{home + "/run", "~/x", "~-1"}},
		{windowsShells, `"C:\tmp" #1`, []string{`C:\tmp`, "#1"}},
		{windowsShells, `\\host\a.exe it's 'a ''b''' "a ""b""" "c\\" \"d`,
			[]string{`\\host\a.exe`, "it's", "a 'b'", `a "b"`, `c\`, `"d`}},
	} {
		if got, err := c.dialect.split(c.line); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v", c.line, got, err)
		}
	}
}

func TestQuotedArgumentsSplitBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("a \t'\"\\$#~|/é"))), 1, 4).Draw(t, "args")
		for _, d := range []dialect{posix, windowsShells} {
			if got, err := d.split(d.quote(args)); err != nil || !slices.Equal(got, args) {
				t.Errorf("%s splits into %q, %v", d.quote(args), got, err)
			}
		}
	})
}

func FuzzSplit(f *testing.F) {
	f.Add(`a "b\\" 'c' \`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, d := range []dialect{posix, windowsShells} {
			if args, err := d.split(line); err == nil {
				if again, err := d.split(d.quote(args)); err != nil || !slices.Equal(again, args) {
					t.Errorf("%q became %q, %v", args, again, err)
				}
			}
		}
	})
}
