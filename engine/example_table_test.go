package engine_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/model/pict"
)

// postage is the code under test.
func postage(customer, goods, speed string) string {
	switch {
	case goods == "download", customer == "member" && speed == "standard":
		return "free"
	case speed == "express":
		return "9.90"
	}
	return "4.90"
}

// The rules work out $Postage, so each row comes with its expected result.
const postageModel = `
Customer: guest, member
Goods:    letter, parcel, download
Speed:    standard, express
$Postage: free, 4.90, 9.90

IF [Goods] = "download" THEN [$Postage] = "free";
IF [Goods] <> "download" AND [Speed] = "express" THEN [$Postage] = "9.90";
IF [Goods] <> "download" AND [Speed] = "standard" AND [Customer] = "member" THEN [$Postage] = "free";
IF [Goods] <> "download" AND [Speed] = "standard" AND [Customer] = "guest" THEN [$Postage] = "4.90";
`

// cases gives a row of text for each test, with a cell for each factor in order.
func cases(ctx context.Context, text string) ([][]string, error) {
	source := pict.Parse(text, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		return nil, err
	}
	problem, err := engine.Compile(ctx, source.Model, 2)
	if err != nil {
		return nil, err
	}
	suite, err := problem.Generate(ctx, engine.Options{})
	if err != nil {
		return nil, err
	}
	return source.Model.Table(suite.Rows).Rows, nil
}

func TestPostage(t *testing.T) {
	rows, err := cases(t.Context(), postageModel)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		t.Run(strings.Join(row[:3], ","), func(t *testing.T) {
			if got, want := postage(row[0], row[1], row[2]), row[3]; got != want {
				t.Errorf("postage is %s, want %s", got, want)
			}
		})
	}
}

// A table-driven test whose table comes from a model. TestPostage, in the same file, runs its rows as subtests.
func Example_tableDrivenTest() {
	rows, err := cases(context.Background(), postageModel)
	if err != nil {
		log.Fatal(err)
	}
	passed := 0
	for _, row := range rows {
		if postage(row[0], row[1], row[2]) == row[3] {
			passed++
		}
	}
	fmt.Printf("%d of %d pass\n", passed, len(rows))
	// Output: 6 of 6 pass
}
