package modes

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

var update = flag.Bool("update", false, "write docs/keys.md and docs/glossary.md")

const keysIntroduction = `# Keys

In the workbench, ` + "`?`" + ` lists the keys of the focused pane and ` + "`:`" + ` finds any command by name. A command
with no key is reached that way. A click focuses a pane, selects a line or presses a key of the footer, and the
wheel scrolls.

In a prompt, ` + "`enter` accepts, `esc` cancels, `tab` completes, `down` picks another completion and `ctrl+t`" + `
takes a suggested fix. ` + "`ctrl+a`, `ctrl+e`, `ctrl+w`, `ctrl+u` and `ctrl+k`" + ` work as in a shell.

The colours follow the terminal's background. ` + "`PAIRLAB_THEME=light` or `dark` chooses, and `NO_COLOR`" + ` turns them off.

This page is written from the key table by ` + "`go test ./ui/workbench/modes -update`.\n"

func showSample(t testing.TB, sample workbench.Sample) *screentest.Screen {
	t.Helper()
	return screentest.Start(t, Config(), 80, 24, func(s *workbench.Shell) error { return s.Load(sample.Source) })
}

func keyRows(keys []workbench.Key) string {
	rows := "\n| Key | Command | What it does |\n|---|---|---|\n"
	for _, key := range keys {
		spelt := ""
		if len(key.Keys) > 0 {
			spelt = "`" + strings.Join(key.Keys, "` `") + "`"
		}
		rows += fmt.Sprintf("| %s | %s | %s |\n", spelt, key.Name, strings.ReplaceAll(key.Help, "|", `\|`))
	}
	return rows
}

func TestTheKeyReferenceIsTheKeyTable(t *testing.T) {
	page := keysIntroduction
	for i, k := range kinds() {
		groups, common := showSample(t, k.samples()[0]).Shell.KeyTable()
		if i == 0 {
			page += "\n## In every mode\n" + keyRows(common)
		}
		page += "\n## " + k.title + "\n"
		for _, group := range groups {
			page += "\n### " + group.Title + "\n" + keyRows(group.Keys)
		}
	}
	checkPage(t, "keys.md", page)
}

func checkPage(t *testing.T, name, page string) {
	t.Helper()
	path := "../../../docs/" + name
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if diff := cmp.Diff(string(written), page); err != nil || diff != "" {
		t.Errorf("docs/%s is out of date; run this test with -update: %v\n%s", name, err, diff)
	}
}

func TestTheGlossaryPageIsTheWorkbenchsGlossary(t *testing.T) {
	checkPage(t, "glossary.md", workbench.Glossary)
}

func TestNoModeTakesASharedKeyAndEachKeyHasHelp(t *testing.T) {
	for _, k := range kinds() {
		groups, common := showSample(t, k.samples()[0]).Shell.KeyTable()
		shared := map[string]string{}
		for _, key := range common {
			for _, spelt := range key.Keys {
				shared[spelt] = key.Name
			}
		}
		delete(shared, "esc") // "back" is whatever a view has to go back from
		for _, group := range groups {
			for _, key := range group.Keys {
				if key.Help == "" {
					t.Errorf("%s: %q has no help", k.title, key.Name)
				}
				for _, spelt := range key.Keys {
					if shared[spelt] != "" {
						t.Errorf("%s: %q takes %s from %q", k.title, key.Name, spelt, shared[spelt])
					}
				}
			}
		}
	}
}

// verbKeys act on what is under the cursor, or on what the mode generates, so their names vary with the thing.
var verbKeys = strings.Fields("a d e p m v w W t + - K J enter space delete backspace esc shift+up shift+down")

func TestAKeyMeansTheSameInEveryMode(t *testing.T) {
	type use struct{ name, mode string }
	uses := map[string][]use{}
	for _, k := range kinds() {
		groups, _ := showSample(t, k.samples()[0]).Shell.KeyTable()
		for _, group := range groups {
			for _, key := range group.Keys {
				for _, spelt := range key.Keys {
					uses[spelt] = append(uses[spelt], use{key.Name, k.title})
				}
			}
		}
	}
	for spelt, all := range uses {
		for _, u := range all {
			// A key may do two things in one mode, as "run" and "stop the run".
			if first := all[0].mode; !slices.Contains(all, use{u.name, first}) && !slices.Contains(verbKeys, spelt) {
				t.Errorf("%s is %q in %s, but %q in %s", spelt, all[0].name, first, u.name, u.mode)
			}
		}
	}
}
