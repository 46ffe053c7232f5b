package relation

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// judged gives "true", "false: why" or "error: why".
func judged(t *testing.T, output, then, before, after string) string {
	f := sound(t, head+"OUTPUT "+output+"; RELATION r: DROP ROW THEN "+then+";")
	facts := Facts{Input: func(string) (Value, bool) { return Cell("Yes"), true }, Rows: 3, Tolerance: f.Output.Tolerance}
	var err error
	if facts.Old, err = f.Output.Read(before, 0, new(Sightings)); err == nil {
		facts.New, err = f.Output.Read(after, 0, new(Sightings))
	}
	holds := false
	if err == nil {
		holds, err = f.Checks[0].Then.Holds(facts)
	}
	if err != nil {
		return "error: " + err.Error()
	} else if holds {
		return "true"
	}
	why, _ := f.Checks[0].Then.Blame(facts)
	return "false: " + why
}

func TestExpectations(t *testing.T) {
	for _, c := range [][5]string{
		{"JSON", "SAME", `{"a": 1, "b": [2]}`, `{"b": [2.0], "a": 1}`, "true"},
		{"JSON", "SAME", `{"a": null}`, `{"a": 0}`, "false: a went from null to 0; expected SAME"},
		{"JSON", "SAME", `{"a": 5}`, `{"a": "5"}`, `false: a went from 5 to "5"`},
		{"JSON", "SAME", `{"a": "x"}`, `{"a": "X"}`, "false"},
		{"JSON", "SAME", `{"a": 1}`, `{"a": 1, "b": 2}`, "false: b went from absent to 2"},
		{"JSON", "SAME", `{"a": 9007199254740993}`, `{"a": 9007199254740992}`, "false"},
		{"JSON", "NOT MORE", `{"a": 2, "b": 1, "c": "x"}`, `{"a": 1, "b": 1, "c": "y"}`, "true"},
		{"JSON", "NOT MORE", `{"a": 2, "b": 1}`, `{"a": 1, "b": 2}`, "false: b went from 1 to 2; expected NOT MORE"},
		{"JSON", "NOT MORE", `{"a": 2, "b": null}`, `{"a": 1, "b": 2}`, "error: MORE: in b, null has no order"},
		{"JSON", "NOT MORE", `{"a": 2}`, `{"b": 1}`, "error"},
		{"JSON", "NOT LESS", `{"a": []}`, `{"a": []}`, "error: LESS: no field of the output is a number"},
		{"JSON", "NOT LESS [a], [b] AND NOT MORE [c]", `{"a": 2, "b": 1, "c": 1}`, `{"a": 3, "b": 0, "c": 0}`,
			"false: b went from 1 to 0; expected NOT LESS [a], [b]"},
		{"NUMBER TOLERANCE 0.5", "not less", "2", "1.5", "true"},
		{"JSON", "NEW [a] SUBSET OF OLD [a]", `{"a": [1, 2]}`, `{"a": [2]}`, "true"},
		{"JSON", "SAME [a]", `{"a": 1, "b": 1}`, `{"a": 1, "b": 2}`, "true"},
		{"JSON", "SAME [c]", `{"a": 1}`, `{"a": 1}`, "error: [c]: the output has no such field; choose from a"},
		{"JSON", "SAME", `{"a": [1, 2]}`, `{"a": [2, 1]}`, "false"},
		{"JSON UNORDERED [a]", "SAME", `{"a": [1, 2]}`, `{"a": [2, 1]}`, "true"},
		{"JSON UNORDERED [a]", "SAME", `{"a": [1, 1, 2]}`, `{"a": [1, 2, 2]}`, "false"},
		{"JSON UNORDERED [a]", "SAME", `{"a": [[1, 2]]}`, `{"a": [[2, 1]]}`, "false"},
		{"JSON UNORDERED [a.b] IGNORE [a.t]", "SAME", `{"a": [{"b": [1, 2], "t": 1}]}`, `{"a": [{"b": [2, 1], "t": 2}]}`, "true"},
		{"JSON", "NEW [a] SUBSET OLD [a]", `{"a": [1, 2]}`, `{"a": [2]}`, "true"},
		{"JSON", "NEW [a] SUBSET OLD [a]", `{"a": [1, 2]}`, `{"a": [2, 2]}`, "false"},
		{"JSON", "NEW [a] SUPERSET OLD [a]", `{"a": 1}`, `{"a": [2]}`, "error: NEW [a] SUPERSET OLD [a]: it needs two lists"},
		{"JSON", "NEW [a] <= OLD [a]", `{"a": null}`, `{"a": 0}`, "error: NEW [a] <= OLD [a]: null has no order"},
		{"JSON", "OLD [a] = NULL OR NEW [a] <= OLD [a]", `{"a": null}`, `{"a": 0}`, "true"},
		{"JSON", `NEW [a.b.2] = 2 * OLD [n] AND SIZE NEW [a.b] = ROWS - 1 AND [x] = "yes"`, `{"n": 0.1}`,
			`{"a": {"b": [0, 0.2]}}`, "true"},
		{"JSON", `NEW [a] = {1, {"b", TRUE}} AND NOT NEW [no]`, `{}`, `{"a": [1, ["b", true]], "no": false}`, "true"},
		{"JSON", "NEW [a] / OLD [a] = 1", `{"a": 0}`, `{"a": 0}`, "error: NEW [a] / OLD [a]: it divides by zero"},
		{"JSON", "SAME", `{"a": 1} done`, `{}`, "error: the output goes on after its JSON"},
		{"JSON", "SAME", ``, ``, "error: the output is not JSON"},
		{"JSON", "SAME", `{"a": 1, "a": 2}`, `{}`, "error: the output is not JSON (an object has the key a twice)"},
		{"JSON", "SAME", `[1]`, `[1]`, "error: the output is not a JSON object"},
		{"JSON [all] UNORDERED", "SAME", `[1, 2]`, `[2, 1]`, "true"},
		{"JSON [all]", "SAME", strings.Repeat("[", 999), ``, "error: the output is not JSON (it is nested"},
		{"NUMBER [p] TOLERANCE 0.005", "NEW [p] >= OLD [p]", "1.005\n", "1", "true"},
		{"NUMBER [p] TOLERANCE 0.005", "NEW [p] >= OLD [p]", "1.006\n", "1",
			"false: p went from 1.006 to 1; expected NEW [p] >= OLD [p]"},
		{"NUMBER [p] TOLERANCE 1%", "SAME", "1000", "990", "true"},
		{"NUMBER [p] TOLERANCE 1%", "SAME", "1000", "989", "false"},
		{"NUMBER [p]", "SAME", "NaN", "NaN", "error: the output is not one number: it printed NaN"},
		{"LINES [l] UNORDERED", "SAME", "a\r\nb\r\n", "b\na", "true"},
		{"LINES [l]", "SAME", "007\n", "7\n", "false"},
		{"TEXT", `NEW [output] LIKE "ok*" AND NEW [output] NOT IN {"ok"}`, "", "ok then\n", "true"},
		{`MATCH "total: (?P<n>\d+)( (?P<u>kg))?"`, "NEW [n] < OLD [n] AND NEW [u] = NULL", "total: 10 kg", "total: 9", "true"},
		{`MATCH "total: (?P<n>\d+)"`, "SAME", "total: 10", "oops", "error: the output does not match the pattern"},
	} {
		if got := judged(t, c[0], c[1], c[2], c[3]); !strings.HasPrefix(got, c[4]) {
			t.Errorf("%.60q gives %q", c, got)
		}
	}
}

func TestNamesAreMappedBackWhereTheyStandWhole(t *testing.T) {
	v, _ := (&Output{Format: AsJSON}).Read(`{"by": {"new1": 73192}, "say": "new1, not new10", "part": 0.73192}`, 0,
		new(Sightings))
	want := `{by: {A: 2}, say: "A, not new10", part: 0.73192}`
	if got := v.Renamed(map[string]string{"new1": "A", "73192": "2"}).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANumberThatIsMappedBackIsStillJSON(t *testing.T) {
	v, _ := (&Output{Format: AsJSON}).Read(`{"id": 7319007}`, 0, new(Sightings))
	if data, err := json.Marshal(v.Renamed(map[string]string{"7319007": "007"})); err != nil || string(data) != `{"id":7}` {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestUnorderedListsAgreeWithTryingEveryMatching(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tolerance := Tolerance{}
		if rapid.Bool().Draw(t, "tolerant") {
			tolerance.Amount = big.NewRat(1, 1)
		}
		point := rapid.Custom(func(t *rapid.T) Value {
			return Value{kind: listValue,
				items: []Value{countOf(rapid.IntRange(0, 3).Draw(t, "x")), countOf(rapid.IntRange(0, 3).Draw(t, "y"))}}
		})
		part, whole := rapid.SliceOfN(point, 0, 4).Draw(t, "part"), rapid.SliceOfN(point, 0, 6).Draw(t, "whole")
		var naive func(part, whole []Value) bool
		naive = func(part, whole []Value) bool {
			for i := range whole {
				if len(part) > 0 && tolerance.Equal(part[0], whole[i]) &&
					naive(part[1:], slices.Delete(slices.Clone(whole), i, i+1)) {
					return true
				}
			}
			return len(part) == 0
		}
		if got := tolerance.within(part, whole); got != naive(part, whole) {
			t.Fatal(fmt.Sprint(part, " within ", whole, ": ", got))
		}
	})
}
