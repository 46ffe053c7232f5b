package table

import (
	"strings"

	"pairlab/model"
)

// gherkin is the Examples block of a Scenario Outline.
type gherkin struct{ frame }

func (g gherkin) write(t *model.Table) ([]byte, error) {
	escape := strings.NewReplacer(`\`, `\\`, "|", `\|`, "\r\n", `\n`, "\n", `\n`).Replace
	var rows [][]string
	for _, cells := range t.Grid() {
		rows = append(rows, g.encode(t.Header, cells, escape))
	}
	return g.around("Examples:\n" + alignPipes(rows, nil, "  ", "\n"))
}
