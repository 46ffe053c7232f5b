package engine_test

import (
	"context"
	"fmt"
	"log"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
)

const browsers = `
Browser: Chrome, Firefox, Safari
OS:      Linux, macOS, Windows
Input:   mouse, touch

IF [Browser] = "Safari" THEN [OS] = "macOS";
IF [OS] = "macOS" THEN [Input] = "mouse";
`

// From a model's text to the smallest suite that covers its pairs.
func Example() {
	ctx := context.Background()
	source := pict.Parse(browsers, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		log.Fatal(err)
	}
	problem, err := engine.Compile(ctx, source.Model, 2)
	if err != nil {
		log.Fatal(err)
	}
	suite, err := problem.Generate(ctx, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	table := source.Model.Table(suite.Rows)
	fmt.Println(table.Header, len(table.Rows), "rows; minimum:", suite.Minimum())
	// Output: [Browser OS Input] 7 rows; minimum: true
}

// pairsOf compiles a model's text at strength 2.
func pairsOf(text string) *engine.Problem {
	source := pict.Parse(text, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		log.Fatal(err)
	}
	problem, err := engine.Compile(context.Background(), source.Model, 2)
	if err != nil {
		log.Fatal(err)
	}
	return problem
}

// Rows that exist already come first, with their blanks filled.
func ExampleProblem_Generate() {
	problem := pairsOf(browsers)
	existing := problem.Model.Bind(&model.Table{Header: []string{"Browser", "OS"}, Rows: [][]string{{"Safari", ""}, {"Safari", "Linux"}}})
	suite, err := problem.Generate(context.Background(), engine.Options{Keep: existing.Rows})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("first:", problem.Model.Describe(suite.Rows[0].Tuple()))
	fmt.Println("rejected:", suite.Rejected)
	// Output:
	// first: Browser=Safari, OS=macOS, Input=mouse
	// rejected: [1]
}

func ExampleProblem_Audit() {
	problem := pairsOf("Browser: Chrome, Firefox\nLocale: ru, en\nRole: viewer, editor")
	suite := problem.Model.Bind(&model.Table{
		Header: []string{"Browser", "Locale", "Role"},
		Rows:   [][]string{{"Chrome", "ru", "viewer"}, {"Chrome", "en", "editor"}, {"Firefox", "ru", "editor"}},
	})
	audit, err := problem.Audit(context.Background(), suite.Rows)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d/%d pairs\n", audit.Covered, audit.Reachable())
	for pair := range audit.Tuples(engine.Missing, 0) {
		fmt.Println("missing:", problem.Model.Describe(pair))
	}
	// Output:
	// 9/12 pairs
	// missing: Browser=Firefox, Locale=en
	// missing: Browser=Firefox, Role=viewer
	// missing: Locale=en, Role=viewer
}

func ExampleProblem_Explain() {
	problem := pairsOf(browsers)
	pair := problem.Model.Bind(&model.Table{Header: []string{"Browser", "Input"}, Rows: [][]string{{"Safari", "touch"}}}).Rows[0].Tuple()
	reason, err := problem.Explain(context.Background(), pair)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range reason.Steps {
		fmt.Println(step)
	}
	// Output:
	// Since Browser is Safari, OS must be macOS (the rule on line 6).
	// But OS is macOS and Input is touch, which breaks the rule on line 7.
}

func ExampleCheck() {
	source := pict.Parse(browsers+`IF [Browser] = "Safari" THEN [Input] = "mouse";`, pict.Options{})
	findings, err := engine.Check(context.Background(), source.Model)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings.Diagnostics(source.Model))
	// Output: 8:1: warning: the rule on line 8 follows from the rules on lines 6 and 7; it can be removed
}

// A model needs no text. A rule is a condition on the positions of factors and values.
func ExampleCompile() {
	onOff := []model.Value{{Name: "on"}, {Name: "off"}}
	isOn := func(f model.FactorID) model.Expr { return model.In{Factor: f, Values: []model.ValueID{0}} }
	m := &model.Model{
		Factors: []model.Factor{{Name: "Flight mode", Values: onOff}, {Name: "Roaming", Values: onOff}, {Name: "WiFi", Values: onOff}},
		Rules:   []model.Rule{{Expr: model.Not{Operand: model.And{isOn(0), isOn(1)}}}},
	}
	problem, err := engine.Compile(context.Background(), m, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(problem.Space.Reachable, "reachable,", problem.Space.Impossible, "impossible")
	// Output: 11 reachable, 1 impossible
}
