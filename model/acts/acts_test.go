package acts_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model/acts"
	"pairlab/model/file"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
)

const parameters = `-- A comment.
[System]
Name: Lift

[Parameter]
Floor (range): [1..3]
Load(int) : 0, [50], 100 ; -1
Door (enum): open, shut
Alarm (boolean): TRUE, FALSE
Code (enum): 1, 2
`

func translate(t *testing.T, text string) *acts.Import {
	t.Helper()
	imported, err := acts.ToPICT(text)
	if err != nil || !acts.Detect(text) {
		t.Fatalf("%v in\n%.500s", err, text)
	}
	if faults := pict.Parse(imported.Text, pict.Options{}).Diagnostics; faults != nil {
		t.Fatalf("%v in\n%.500s", faults, imported.Text)
	}
	return imported
}

func TestTextAndXMLSayTheSame(t *testing.T) {
	const want = `# Lift, from ACTS
Floor: 1, 2, 3
Load:  0, 50, 100, ~-1
Door:  open, shut
Alarm: TRUE, FALSE
Code:  1, 2

{ Floor, Load, Door } @ 3

IF [Floor] > 1 AND [Alarm] = "true" THEN [Door] = "shut";
`
	text := parameters + `[Relation]
R1: (Floor, Load, Door, 3)
[Constraint]
Floor > 1 && Alarm => Door = "shut"
[Test Set]
Floor,Door
1,*
`
	values := func(tag, list string) string {
		return "<" + tag + ">" + strings.ReplaceAll(list, " ", "</"+tag+"><"+tag+">") + "</" + tag + ">"
	}
	xml := `<?xml version="1.0" encoding="ISO-8859-1"?><System name="Lift"><Parameters>
<Parameter name="Floor" type="3"><values>` + values("value", "1 2 3") + `</values></Parameter>
<Parameter name="Load" type="0"><values>` + values("value", "0 50 100") + `</values><invalidValues>` + values("invalidValue", "-1") + `</invalidValues></Parameter>
<Parameter name="Door" type="1"><values>` + values("value", "open shut") + `</values></Parameter>
<Parameter name="Alarm" type="2"><values>` + values("value", "TRUE FALSE") + `</values></Parameter>
<Parameter name="Code" type="1"><values>` + values("value", "1 2") + `</values></Parameter></Parameters>
<Relations><Relation Strength="3"><Parameter name="Floor"/><Parameter name="Load"/><Parameter name="Door"/></Relation></Relations>
<Constraints><Constraint text="Floor &gt; 1 &amp;&amp; Alarm =&gt; Door = &quot;shut&quot;"/></Constraints>
<Testset><Testcase>` + values("Value", "7 1 *") + `</Testcase></Testset><Header>` + values("Value", " Floor Door") + `</Header></System>`
	for _, source := range []string{text, strings.ReplaceAll(text, "\n", "\r\n"), xml} {
		got := translate(t, source)
		if diff := cmp.Diff(want, got.Text) + cmp.Diff([][]string{{"1", ""}},
			got.Tests.Rows) + cmp.Diff([]string{"Floor", "Door"}, got.Tests.Header); diff != "" {
			t.Error(diff)
		}
	}
}

func TestConstraints(t *testing.T) {
	for constraint, want := range map[string]string{
		`!Alarm || Door == open`:             `(NOT ([Alarm] = "true") OR [Door] = "open");`,
		`Alarm => Floor = 1 => Load != -1`:   `IF NOT ([Alarm] = "true") OR [Floor] = 1 THEN [Load] <> -1;`,
		`~Alarm`:                             `(NOT ([Alarm] = "true"));`,
		`Alarm = (Floor > 1)`:                `COUNT([Alarm] = "true") = COUNT([Floor] > 1);`,
		`Floor > 1 != ~Alarm`:                `COUNT([Floor] > 1) <> COUNT(NOT ([Alarm] = "true"));`,
		`(Alarm || Floor = 1) && 50 <= Load`: `([Alarm] = "true" OR [Floor] = 1) AND [Load] >= 50;`,
		`Load / Floor - (Floor - 1) > 16`:    `[Load] DIV [Floor] - ([Floor] - 1) > 16;`,
		`(Load + 1) % 2 = Load / 2.5`:        `([Load] + 1) MOD 2 = [Load] / 2.5;`,
		`((Code)!=("1"))`:                    `[Code] <> 1;`,
		`Floor != 9`:                         `[Floor] < 9 OR [Floor] > 9;`,
		`Floor < Load`:                       `[Floor] < [Load];`,
	} {
		if got := translate(t, parameters+"[Constraint]\n"+constraint).Text; !strings.HasSuffix(got, "\n"+want+"\n") {
			t.Errorf("%s gave\n%s", constraint, got)
		}
	}
}

func TestATestSetNeedsNoHeader(t *testing.T) {
	got := translate(t, "[Parameter]\nfan (int): 0,1\nheat (int): 0,1\n[Test Set]\n0,1\n1,*\n").Tests
	if diff := cmp.Diff([][]string{{"fan", "heat"}, {"0", "1"}, {"1", ""}}, got.Grid()); diff != "" {
		t.Error(diff)
	}
}

func TestAnIntervalIsOneValue(t *testing.T) {
	got := translate(t, "[Parameter]\nage (int): (*,17], [18, 64],[65,*)\nplan (enum): a,b\n[Test Set]\n(*,17],a\n")
	if diff := cmp.Diff([]string{"(*,17]", "[18,64]", "[65,*)"}, got.Source().Model.Factors[0].ValueNames()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([][]string{{"(*,17]", "a"}}, got.Tests.Rows); diff != "" {
		t.Error(diff)
	}
}

func TestANoBreakSpaceIsNotPartOfAName(t *testing.T) {
	got := translate(t, "[Parameter]\nOS\u00a0(enum): a, b\nRam (int): 1, 2\n[Constraint]\nOS = \"a\" => Ram > 1\n")
	if name := got.Source().Model.Factors[0].Name; name != "OS" {
		t.Errorf("got %q", name)
	}
}

func TestNamesThatDifferInCaseStayApart(t *testing.T) {
	got := translate(t, "[Parameter]\np (enum): a, A\nq (bool): TRUE, FALSE\n[Constraint]\np = \"A\" => q = true").Text
	if !strings.Contains(got, "# pairlab: /c") || !strings.Contains(got, `[q] = "TRUE"`) {
		t.Error(got)
	}
}

func TestFaultsPointIntoTheACTSText(t *testing.T) {
	for more, want := range map[string]string{
		"nonsense":                          "11:1: this line is not a parameter",
		"Door (enum): x":                    "11:1: there is already a parameter named Door, on line 8",
		"Big (range): 1..999999999999":      "11:1: Big has more than 32,767 values",
		"[Constrain]":                       "11:1: [Constrain] is not a section",
		"[Constraint]\n  Flor = 1":          "12:3: no factor is named [Flor]; did you mean [Floor]?",
		"[Constraint]\nDoor = \"shot\"":     `12:8: Door has no value "shot"`,
		"[Constraint]\nFloor = 1 and Alarm": "12:11: the constraint should end here",
		"[Relation]\nR: (Floor, Load, 3)":   `12:1: "3" cannot be the strength`,
		"[Test Set]\nFloor,Load\n1":         "13:1: this test has 1 value for 2 parameters",
	} {
		if _, err := acts.ToPICT(parameters + more); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", more, err, want)
		}
	}
}

func TestCorpus(t *testing.T) {
	for name, want := range map[string][2]int{
		"FM_1.txt": {10, 12}, "INDUSTRIAL_13.txt": {9, 36}, "NUMC_0.txt": {19, 3}, "apache_seeding.txt": {172,
			7}, "tcas.txt": {12, 2},
		"flex_v0_small.xml": {9, 12}, "grep_v0_1_small.xml": {9, 83}, "nanoxml_v0_small.xml": {7, 6},
	} {
		text, err := file.ReadText(filepath.Join(modeltest.Shared(t, "corpus/acts"), name), "")
		if err != nil {
			t.Fatal(err)
		}
		m := pict.Parse(translate(t, text.Content).Text, pict.Options{}).Model
		if got := [2]int{len(m.Factors), len(m.Rules)}; got != want {
			t.Errorf("%s has %v factors and rules, want %v", name, got, want)
		}
	}
}

func FuzzToPICT(f *testing.F) {
	f.Add(parameters + "[Relation]\nR: (Floor, Load, 2)\n[Constraint]\n!Alarm => Load / Floor > 1\n[Test Set]\nFloor\n*")
	for _, constant := range []string{"0>0", "true", "!false", "-1 + 2 != 3"} {
		f.Add(parameters + "[Constraint]\n" + constant)
	}
	f.Add(`<System><Parameters><Parameter name="p"><values><value>1</value></values></Parameter></Parameters></System>`)
	f.Fuzz(func(t *testing.T, text string) {
		if imported, err := acts.ToPICT(text); err == nil {
			if err := pict.Parse(imported.Text, pict.Options{}).Diagnostics.Err(); err != nil {
				t.Errorf("%v in\n%s", err, imported.Text)
			}
		}
	})
}

func TestFactorsAndRulesKeepTheirLines(t *testing.T) {
	imported, err := acts.ToPICT("[System]\nName: x\n\n-- sizes\n[Parameter]\na (int): 1, 2\n\nb (int): 1, 2\n" +
		"[Constraint]\n\n\na != b\n")
	if err != nil {
		t.Fatal(err)
	}
	m := imported.Source().Model
	if factor, value, rule := m.Factors[0].Span.Line, m.Factors[1].Values[1].Span.Line, m.Rules[0].Span.Line; factor != 6 ||
		value != 8 || rule != 12 {
		t.Errorf("lines %d, %d and %d", factor, value, rule)
	}
}
