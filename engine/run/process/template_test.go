package process

import (
	"slices"
	"strings"
	"testing"
)

func TestTemplateFillsOnlyPlaceholders(t *testing.T) {
	names, values := []string{"Browser", "Screen size", "$Result"}, []string{"a b; {Screen size}", "", "ok"}
	for arg, want := range map[string]string{
		"{Browser}":                   "a b; {Screen size}",
		"--at={screen SIZE}{$Result}": "--at=ok",
		`{"r":{"is":"{$Result}"}}`:    `{"r":{"is":"ok"}}`,
		`{"r":{$Result}}`:             `{"r":ok}`,
		"{{Browser}} {{print}}":       "{Browser} {print}",
		"${Browser} {} {print $1} }{": "${Browser} {} {print $1} }{",
		"a{2} {a,b} { exit }":         "a{2} {a,b} { exit }",
	} {
		template, err := ParseTemplate([]string{arg}, names)
		if err != nil {
			t.Fatal(err)
		}
		if got := template.Fill(values); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q, want %q", arg, got, want)
		}
	}
}

func TestTemplateNamesAMisspeltPlaceholder(t *testing.T) {
	_, err := ParseTemplate([]string{"test", "-b={Browsr}"}, []string{"Role", "Browser"})
	if err == nil || !strings.Contains(err.Error(), "the nearest is {Browser}") {
		t.Errorf("got %v", err)
	}
}

func FuzzTemplateKeepsEachArgumentWhole(f *testing.F) {
	f.Add("{A}", "x y")
	f.Add("{{A}}}{", "{A}")
	f.Add("${A}{b}", "'")
	f.Fuzz(func(t *testing.T, arg, value string) {
		template, err := ParseTemplate([]string{arg, "{A}"}, []string{"A"})
		if err != nil {
			return
		}
		got := template.Fill([]string{value})
		if len(got) != 2 || got[1] != value || !strings.Contains(arg, "{") && got[0] != arg {
			t.Errorf("%q with %q gives %q", arg, value, got)
		}
	})
}

func TestSplitRefusesWhatOnlyAShellCouldRun(t *testing.T) {
	for line, sound := range map[string]bool{"a | b": false, "a 'b": false, " ": false, "sh -c 'a | b'": true, "tr '|' x": true} {
		if _, err := Split(line); (err == nil) != sound {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func TestVariablesLeaveTheEnvironmentItsMeaning(t *testing.T) {
	t.Setenv("Taken", "mine")
	names := []string{"Screen size", "Screen-size", "PATH", "LD_PRELOAD", "Taken", "https_proxy"}
	got := NewVariables(names).Fill([]string{"1", "2", "3", "4", "5", "6"})
	want := []string{
		"PAIRLAB_SCREEN_SIZE=1", "Screen_size=1", "PAIRLAB_SCREEN_SIZE_2=2",
		"PAIRLAB_PATH=3", "PAIRLAB_LD_PRELOAD=4", "PAIRLAB_TAKEN=5", "PAIRLAB_HTTPS_PROXY=6",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
