package load

import (
	"errors"
	"fmt"

	"pairlab/model/table"
	"pairlab/model/workflow"
)

const workflowName = "a GitHub Actions workflow"

var workflowFormat = &format{
	name: workflowName, kind: Factors,
	matches: func(f *File) bool {
		_, isTable := table.FormatOf(f.Name)
		return !isTable && !f.hasExtension(".pict") && workflow.Detect(f.Text.Content)
	},
	model:  readWorkflow,
	advice: "pairlab audit FILE says what its matrix covers",
}

func readWorkflow(f *File) (*Model, error) {
	matrix, err := workflow.Read(f.Text.Content, f.options.Job)
	if _, several := errors.AsType[*workflow.SeveralJobs](err); several {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	} else if err != nil {
		return nil, err
	}
	source, err := matrix.Source()
	if err != nil {
		return nil, err
	}
	return &Model{
		Source: source, Imported: true, Matrix: matrix,
		Suite: table.ReadOnly(matrix.Jobs(), workflowName), Kept: matrix.Kept(), Warnings: matrix.Warnings,
	}, nil
}
