package relation

import (
	"errors"
	"testing"

	"pairlab/model"
)

var typedCases = map[string]string{
	`RUN RUN "./program" {input};`:                                                             `RUN "./program" {input};`,
	`RUN python3 check.py --zone={Zone} {input}; # why`:                                        `RUN "python3" "check.py" "--zone={Zone}" {input}; # why`,
	`RUN sh -c 'echo 1' 2 {x} TIMEOUT 5s`:                                                      `RUN "sh" "-c" "echo 1" "2" {x} TIMEOUT 5s`,
	`MUTANT always-a: RUN ./x --bug`:                                                           `MUTANT always-a: RUN "./x" "--bug"`,
	`RELATION ANCHOR small THEN total = 12`:                                                    `ANCHOR small THEN [Total] = 12`,
	`OUTPUT JSON UNORDERED clashes IGNORE time stamp`:                                          `OUTPUT JSON UNORDERED [clashes] IGNORE [time stamp]`,
	`CASE c FROM data/a.tsv WITH mode = very fast, n = 2`:                                      `CASE c FROM "data/a.tsv" WITH [mode] = "very fast", [n] = 2`,
	`CASE c FROM MODEL shop.pict STRENGTH 3`:                                                   `CASE c FROM MODEL "shop.pict" STRENGTH 3`,
	`ANCHOR c IF INPUT zone = EU THEN status == new AND size > 2 AND note = NULL`:              `ANCHOR c IF INPUT [Zone] = "EU" THEN [status] = "new" AND [size] > 2 AND [note] = NULL`,
	`RELATION up: STEP weight BY 1 IF zone IN {EU, North America} THEN NEW total >= OLD total`: `RELATION up: STEP [Weight] BY 1 IF [Zone] IN {"EU", "North America"} THEN NEW [Total] >= OLD [Total]`,
	`RELATION run: drop row then new total = old total - weight`:                               `RELATION run: drop row then new [Total] = old [Total] - [Weight]`,
	`RELATION r: SET strict = false THEN SAME output, size`:                                    `RELATION r: SET [strict] = "false" THEN SAME [output], [size]`,
	`RELATION r: VARY zone UP IF limit > weight THEN NOT LESS total`:                           `RELATION r: VARY [Zone] UP IF [limit] > [Weight] THEN NOT LESS [Total]`,
	`RELATION r: TRANSFORM sort -r THEN SIZE NEW lines = SIZE OLD lines`:                       `RELATION r: TRANSFORM "sort" "-r" THEN SIZE NEW [lines] = SIZE OLD [lines]`,
}

func typeWithNames(text string) Typed {
	return Type(text, []string{"Zone", "Weight"}, []string{"Total"})
}

func TestTypedStatementsGetTheirBracketsAndQuotes(t *testing.T) {
	for typed, want := range typedCases {
		if got := typeWithNames(typed); got.Text != want || got.Err != nil {
			t.Errorf("%s\n got %s\nwant %s\n%v", typed, got.Text, want, got.Err)
		}
	}
}

func TestAFaultPointsIntoTheTypedTextOnceItIsFinished(t *testing.T) {
	if got := typeWithNames("RELATION up: STEP weight BY 1 THEN NEW total >="); got.Err == nil || !got.Unfinished {
		t.Errorf("half a check: %+v", got)
	}
	const typed = "RUN cat a | sort;"
	got := typeWithNames(typed)
	fault, _ := errors.AsType[model.Diagnostic](got.Err)
	if got.Unfinished || typed[fault.Span.Start:fault.Span.End] != "|" {
		t.Errorf("a pipe: %+v", got)
	}
}

func FuzzType(f *testing.F) {
	for typed := range typedCases {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		got := typeWithNames(typed)
		if again := typeWithNames(got.Text); got.Err == nil && again != got {
			t.Errorf("%q became %q, and then %q", typed, got.Text, again.Text)
		}
		if fault, ok := errors.AsType[model.Diagnostic](got.Err); ok &&
			(fault.Span.Start > fault.Span.End || fault.Span.End > len(typed)) {
			t.Errorf("%q: the fault is at %+v", typed, fault.Span)
		}
	})
}
