package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/suite"
)

// smallerMatrix says how few of a workflow's jobs would cover as much as all of them.
type smallerMatrix struct {
	Job    string `json:"job"`
	Jobs   int    `json:"jobs"`
	Fewest int    `json:"fewest_jobs"`
	// advice is the same in words.
	advice string
}

// findSmallerMatrix gives nil unless the file is a workflow.
func findSmallerMatrix(cmd *cobra.Command, loaded *modelFile, problem *engine.Problem) (*smallerMatrix, error) {
	matrix := loaded.matrix
	if matrix == nil {
		return nil, nil
	}
	var options engine.Options
	if loaded.tests != nil {
		options.Keep = suite.Read(loaded.Model, loaded.tests).Values()
	}
	found, err := problem.Generate(cmd.Context(), options)
	if err != nil {
		return nil, err
	}
	s := &smallerMatrix{Job: matrix.Job, Jobs: matrix.Size(), Fewest: min(len(found.Rows), matrix.Size())}
	s.advice = fmt.Sprintf("The matrix of %q has %s", s.Job, model.Plural(s.Jobs, "job"))
	switch {
	case matrix.OnlyListed():
		s.advice += ", each listed under include, so all are kept.\nTo see what they miss, name a model too: " +
			repeatCall(cmd, problem, "audit", "MODEL", loaded.name)
	case s.Fewest < s.Jobs:
		s.advice += fmt.Sprintf("; %d would cover the same %ss.\nTo write them: %s", s.Fewest, problem.Noun(),
			repeatCall(cmd, problem, "generate", loaded.name, "--format", string(export.GitHubInclude)))
	case found.Minimum():
		s.advice += fmt.Sprintf(", which is the minimum for its %ss.", problem.Noun())
	default:
		s.advice += fmt.Sprintf(", and no smaller one was found with the same %ss.", problem.Noun())
	}
	return s, nil
}

// repeatCall is a command line with this call's job and strength.
func repeatCall(cmd *cobra.Command, problem *engine.Problem, words ...string) string {
	if job := loadOptions(cmd).Job; job != "" {
		words = append(words, "--"+jobFlag, job)
	}
	if problem.Strength == model.Exhaustive {
		words = append(words, "-t", "max")
	} else if cmd.Flags().Changed("strength") {
		words = append(words, "-t", fmt.Sprint(problem.Strength))
	}
	return "pairlab " + process.Quote(words)
}

func (s *smallerMatrix) print(out io.Writer) {
	if s != nil {
		fmt.Fprintf(out, "\n%s\n", s.advice)
	}
}
