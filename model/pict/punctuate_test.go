package pict

import (
	"strings"
	"testing"
)

const punctuationModel = "Pay: card, Apple Pay, not set\nSign in: yes, no\nLand: DE, IN, 1\nN: 1, 2, 3\nM: 1, 2\n"

func TestPunctuate(t *testing.T) {
	source := Parse(punctuationModel, Options{})
	for typed, want := range map[string]string{
		`if pay = Apple Pay then Sign in != no`:                                       `IF [Pay] = "Apple Pay" THEN [Sign in] <> "no"`,
		`Land in {DE, IN, 1} or Pay == not set`:                                       `[Land] IN {"DE", "IN", "1"} OR [Pay] = "not set"`,
		`[Pay] = “Apple Pay” AND [Land] = 'DE'`:                                       `[Pay] = "Apple Pay" AND [Land] = "DE"`,
		`N + M >= 3 AND N <> M`:                                                       `[N] + [M] >= 3 AND [N] <> [M]`,
		`IF Pey = "card" THEN Pay = Aple Pay`:                                         `IF [Pey] = "card" THEN [Pay] = "Aple Pay"`,
		`COUNT(Land = DE, N = 1, Land = IN) = 1`:                                      `COUNT([Land] = "DE", [N] = 1, [Land] = "IN") = 1`,
		`IF IsNegative(Pay) THEN [N] MOD 2 = 1;`:                                      "",
		`AT MOST 1 OF ([Pay] LIKE "c*", [N] = 1);`:                                    "",
		"# Pay = card\n[Pay] = \"N = \\\" M\";":                                       "",
		"if N = 1 then Pay = card\n\nIF N = 1 then Land in {DE}\nif N = 1 then M = 1": "IF [N] = 1 THEN [Pay] = \"card\";\n\nIF [N] = 1 THEN [Land] IN {\"DE\"};\nIF [N] = 1 THEN [M] = 1",
		"[N] = 1;\nIF [N] = 1\nTHEN [M] = 1;\n# why\nIF [M] = 1 THEN [N] = 1;":        "",
	} {
		if want == "" {
			want = typed
		}
		if got := source.Punctuate(typed).Text; got != want {
			t.Errorf("%s\nbecomes %s\nand not %s", typed, got, want)
		}
	}
}

func TestPunctuatedTextLeadsBackToWhatWasTyped(t *testing.T) {
	const typed = `IF Pay == card THEN Land = DK OR [N] = 1`
	p := Parse(punctuationModel, Options{}).Punctuate(typed)
	for part, want := range map[string]string{"IF": "IF", "[Pay]": "Pay", "THEN": "THEN", `"DK"`: "DK", "DK": "DK", "[N]": "[N]"} {
		at := strings.Index(p.Text, part)
		if start, end := p.Typed(at, at+len(part)); typed[start:end] != want {
			t.Errorf("%s leads back to %q", part, typed[start:end])
		}
	}
}
