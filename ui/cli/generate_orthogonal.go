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
	about := fmt.Sprintf("orthogonal array %s: %s, in which all %ss of the same factors appear equally often",
		array.Name, model.Plural(len(array.Rows), "row"), problem.Noun())
	if refusal, refused := errors.AsType[*engine.NoOrthogonalError](err); refused && refusal.Nearest != nil {
		array, about, err = *refusal.Nearest, strings.Replace(refusal.Error(), "; the nearest", "\nthe nearest", 1), nil
		if g.orthogonal != nearestArray {
			return nil, "", errors.New(about + "; --orthogonal=nearest writes it")
		}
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
