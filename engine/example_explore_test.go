package engine_test

import (
	"context"
	"fmt"
	"log"

	"pairlab/engine"
	"pairlab/model/pict"
)

// The best three tests, each read by the names of its factors.
func Example_budgetOfRows() {
	ctx := context.Background()
	m := pict.Parse("Age: 18, ~-1\nPlan: basic\nPay: card, cash", pict.Options{}).Model
	problem, err := engine.Compile(ctx, m, 2)
	if err != nil {
		log.Fatal(err)
	}
	suite, err := problem.Generate(ctx, engine.Options{Rows: 3})
	if err != nil {
		log.Fatal(err)
	}
	ages := map[string]int{}
	for _, row := range suite.Rows {
		ages[m.Get(row, "Age")]++
	}
	fmt.Println(ages)
	fmt.Println(problem.SummaryOf(ctx, suite, nil))
	// Output:
	// map[-1:1 18:2]
	// 3 rows covering 7 of 8 pairs (87.5%), 1 missing, 0 impossible; a complete suite needs at least 4
}
