package pictcompat

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/file"
)

// seed is a row of the seed file, with Any where the generator may choose.
type seed struct {
	row  model.Row
	line int
}

// readSeeds reads the seed file, if there is one. It is split as PICT splits
// it, at tabs and with no quoting, and ends at its first blank line.
func (r *run) readSeeds(m *model.Model) ([]seed, error) {
	if r.seedFile == "" {
		return nil, nil
	}
	text, err := file.ReadText(r.seedFile, r.encoding)
	if err != nil {
		return nil, err
	}
	if fault, bad := file.Invalid(text.Content, model.Span{End: len(text.Content)}); bad {
		return nil, fault
	}
	table := r.splitSeeds(text.Content)
	if table.Header == nil {
		r.warnOfSeed(1, "the file has no header", "start it with the parameters' names, with tabs between")
		return nil, nil
	}
	suite := m.Bind(table)
	for column, name := range table.Header {
		if !slices.Contains(suite.Columns, column) && name != "" {
			r.warnOfSeed(1, fmt.Sprintf("the column %q is skipped", name),
				"it names no parameter, or one that another column has")
		}
	}
	for _, fault := range suite.Faults {
		if fault.Code == model.CodeUnknownCell {
			r.say(seedWarning, r.seedFile, fault)
		}
	}
	seeds := make([]seed, len(suite.Rows))
	for i, row := range suite.Rows {
		for f, column := range suite.Columns {
			if row[f] == model.Unknown || m.Factors[f].Result || column >= 0 && table.Rows[i][column] == "" {
				row[f] = model.Any
			}
		}
		seeds[i] = seed{row, table.Line(i)}
	}
	return seeds, nil
}

func (r *run) splitSeeds(text string) *model.Table {
	table := &model.Table{}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		cells := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
		switch {
		case len(cells) == 1 && strings.TrimSpace(line) == "":
			if i > 0 && strings.TrimSpace(strings.Join(lines[i:], "")) != "" {
				r.warnOfSeed(i+1, "the rows after this blank line are skipped", "remove it to use them")
			}
			return table
		case i == 0:
			table.Header = cells
		default:
			row := make([]string, len(table.Header))
			copy(row, cells)
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// usableSeeds leaves out, with a word on each, the rows that PICT leaves out in silence.
func (r *run) usableSeeds(ctx context.Context, problem *engine.Problem, seeds []seed) ([]model.Row, error) {
	var valid []seed
	session := problem.Rules.NewSession(ctx)
	for _, s := range seeds {
		switch tuple := s.row.Tuple(); {
		case tuple == nil:
		case session.Completable(s.row):
			valid = append(valid, s)
		default:
			reason, err := problem.Explain(ctx, tuple)
			if err != nil {
				return nil, err
			}
			r.warnOfSeed(s.line, "this row is skipped, as no valid row holds its values", reason.String())
		}
	}
	var rows []model.Row
	for i, container := range containers(valid) {
		if container == i {
			rows = append(rows, valid[i].row)
		} else {
			r.warnOfSeed(valid[i].line,
				fmt.Sprintf("this row is skipped, as line %d holds all its values", valid[container].line), "")
		}
	}
	return rows, ctx.Err()
}

// containers gives, for each seed, another that holds all its values and stands for it, or else itself.
func containers(seeds []seed) []int {
	holders := map[model.Choice][]int{}
	tuples := make([]model.Tuple, len(seeds))
	for i, s := range seeds {
		tuples[i] = s.row.Tuple()
		for _, c := range tuples[i] {
			holders[c] = append(holders[c], i)
		}
	}
	found := make([]int, len(seeds))
	for i, tuple := range tuples {
		rarest := slices.MinFunc(tuple, func(a, b model.Choice) int { return len(holders[a]) - len(holders[b]) })
		found[i] = i
		for _, j := range holders[rarest] {
			if (j < i || len(tuples[j]) > len(tuple)) && seeds[j].row.Holds(tuple) {
				found[i] = j
				break
			}
		}
	}
	return found
}

func (r *run) warnOfSeed(line int, problem, remedy string) {
	r.say(seedWarning, r.seedFile, model.Diagnostic{Span: model.Span{Line: line}, Problem: problem, Remedy: remedy})
}
