package dimacs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

const car = "c a car\nc 1 Car\nc 3 Sun roof\nc 4 car\nc ind 1 3 0\nc ind 4 0\np cnf 4 3\n1 0 -3\n2 0\n-2 -4 0\n%\n0\n"

func TestNamesHelpersAndLines(t *testing.T) {
	source, err := Read(strings.ReplaceAll(strings.Replace(car, "\n", "\r", 2), "\n", "\r\n"))
	if err != nil || source.Diagnostics.Err() != nil || !Detect(car) {
		t.Fatal(err, source)
	}
	var got []string
	for _, f := range source.Model.Factors {
		got = append(got, fmt.Sprint(f.Name, " ", f.Helper, " ", f.Span.Line))
	}
	for _, rule := range source.Model.Rules {
		got = append(got, fmt.Sprint(rule.Span.Line))
	}
	if want := []string{"Car false 2", "Sun roof false 3", "car_4 false 4", "$$x2 true 7", "8", "8", "10"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOtherSpellingsOfNamesAndFeatures(t *testing.T) {
	source, err := Read("c 1 clause follows here\nc 1 Rack\nc 2$ Tow\nc p show 1 2 0\np cnf 3 1\n1 2 3 0\n")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := source.Model.FactorNames(), []string{"Rack", "Tow", "$$x3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRulesAllowJustWhatTheClausesDo(t *testing.T) {
	const variables = 4
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		clauses := make([][]int, 1+random.IntN(5))
		text := fmt.Sprintf("c 1 a: [b], \"c\"\nc 2 $d\nc 3 #e\np cnf %d %d\n", variables, len(clauses))
		for i := range clauses {
			for range 1 + random.IntN(4) {
				literal := (1 + random.IntN(variables)) * (1 - 2*random.IntN(2))
				clauses[i], text = append(clauses[i], literal), text+fmt.Sprint(literal, " ")
			}
			text += "0\n"
		}
		source, err := Read(text)
		if err != nil || source.Diagnostics.Err() != nil || len(source.Model.Rules) != len(clauses) {
			t.Fatalf("%v, %+v for\n%s", err, source, text)
		}
		for bits := range 1 << variables {
			row := make(model.Row, variables)
			for f := range row {
				row[f] = model.ValueID(bits >> f & 1)
			}
			for i, literals := range clauses {
				want := slices.ContainsFunc(literals, func(l int) bool { return (row[max(l, -l)-1] == 1) == (l > 0) })
				if source.Model.Rules[i].Expr.Holds(row) != want {
					t.Fatalf("clause %d should be %v for %v in\n%s", i+1, want, row, text)
				}
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"p cnf 2\n":                      "1:1: this line does not give the numbers",
		"p cnf 0 0\n":                    "no variables",
		"p cnf 999999999 1\n":            "past the limit of 500,000 variables",
		"p cnf 2 1\n1 x 0\n":             `2:1: "x" is not the number of a variable`,
		"p cnf 2 1\n1 -3 0\n":            "there is no variable 3, as line 1 declares 2 variables",
		"p cnf 2 2\n1 0\n0\n":            "3:1: this clause is empty",
		"p cnf 2 2\n1 2 0\n":             "declares 2 clauses, but the file has 1",
		"p cnf 2 2\n1 2 0\n-1":           "3:1: the last clause does not end in 0",
		"c ind 1 5 0\np cnf 2 1\n1 2 0":  "1:1: there is no variable 5",
		"c ind 1 -2 0\np cnf 2 1\n1 2 0": `"-2" is not the number of a variable`,
		"c nothing\n":                    "no p cnf line",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAModelIsNotTakenForDIMACS(t *testing.T) {
	for _, text := range []string{"", "color: red, blue\ncase: a, b\n", "c: 1, 2\np cnf: 3, 4\n"} {
		if Detect(text) {
			t.Errorf("%q was taken for DIMACS", text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(car)
	f.Fuzz(func(t *testing.T, text string) {
		source, err := Read(text)
		if err == nil && len(source.Model.Factors) == 0 || err != nil && model.DiagnosticsOf(err) == nil {
			t.Errorf("got %v and %+v", err, source)
		}
	})
}
