package cli

import (
	"errors"
	"fmt"
	"strings"

	"pairlab/engine"
	"pairlab/model"
)

// orthogonality is the value of --orthogonal.
type orthogonality string

const (
	exactArray   orthogonality = "exact"
	nearestArray orthogonality = "nearest"
)

func (o *orthogonality) String() string { return string(*o) }
func (o *orthogonality) Type() string   { return "KIND" }

func (o *orthogonality) Set(text string) error {
	if *o = orthogonality(strings.ToLower(text)); *o != exactArray && *o != nearestArray {
		return errors.New("use --orthogonal or --orthogonal=nearest")
	}
	return nil
}

// balanced makes the suite that --orthogonal asks for, and a line about it.
func (g *generation) balanced(problem *engine.Problem) (*engine.Suite, string, error) {
	array, err := engine.Orthogonal(g.cmd.Context(), problem)
	about := fmt.Sprintf("orthogonal array %s: %s, in which each %s appears as often as the others of its factors",
		array.Name, model.Plural(len(array.Rows), "row"), problem.Noun())
	if refusal, refused := errors.AsType[*engine.NoOrthogonalError](err); refused && refusal.Nearest != nil {
		if g.orthogonal != nearestArray {
			return nil, "", fmt.Errorf("%w; --orthogonal=nearest writes it", err)
		}
		array, about, err = *refusal.Nearest, refusal.Error(), nil
	}
	if err != nil {
		return nil, "", err
	}
	suite := &engine.Suite{Origins: make([]engine.Origin, len(array.Rows)), Rows: array.Rows}
	if len(g.options.GroupBy) > 0 {
		suite.Rows = nil
		for _, r := range engine.GroupBy(array.Rows, g.options.GroupBy) {
			suite.Rows = append(suite.Rows, array.Rows[r])
		}
	}
	return suite, about, nil
}
