package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pairlab/model"
	"pairlab/model/workflow"
)

// writeMatrix gives {"include": [...]} on one line, as a step's output must be.
func writeMatrix(s Suite) ([]byte, error) {
	t, typers := s.Unmarked(), s.typers()
	if len(t.Rows) > workflow.MaxJobs {
		return nil, fmt.Errorf("the matrix would have %s, and GitHub's limit is %d; use --rows %[2]d, or fewer values",
			model.Plural(len(t.Rows), "job"), workflow.MaxJobs)
	}
	var factors []int
	if s.Model != nil {
		factors = s.Model.Columns(t.Header)
	}
	jobs := make([]string, len(t.Rows))
	for i, cells := range t.Rows {
		values := make([]string, len(cells))
		for c, cell := range cells {
			_, given := s.Matrix.JSON(t.Header[c], cell)
			switch {
			case s.Matrix != nil && !given && !slices.Contains(factors, c):
				// A workflow has no use for IDs, pins and notes.
			case !given && cell == workflow.NotSet:
			case !given && isBoolean(cell):
				// GitHub takes the text "false" as true, so this holds beside other values too.
				values[c] = strings.ToLower(cell)
			case !given && isObjectOrList(cell):
				values[c] = cell
			default:
				values[c] = typers[c](cell)
			}
		}
		jobs[i] = object(t.Header, values, "")
	}
	return []byte(`{"include":[` + strings.Join(jobs, ",") + "]}\n"), nil
}

// writeInclude gives the same matrix as YAML.
func writeInclude(s Suite) ([]byte, error) {
	matrix, err := writeMatrix(s)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(matrix, &document); err != nil {
		return nil, err
	}
	useBlockStyle(&document)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = encoder.Encode(&document)
	return out.Bytes(), err
}

// useBlockStyle leaves the encoder to quote only the texts that would read as something else.
func useBlockStyle(n *yaml.Node) {
	switch strings.ToLower(n.Value) {
	case "yes", "no", "on", "off": // booleans to the older YAML that many tools read
	default:
		n.Style = 0
	}
	for _, child := range n.Content {
		useBlockStyle(child)
	}
}

// IncludeAsJSON reads back an include: block. It fails on any other YAML, and on a comment.
func IncludeAsJSON(text string) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	var block map[string][]map[string]any
	if err := document.Decode(&block); err != nil || len(block) != 1 || block["include"] == nil || hasComment(&document) {
		return nil, errors.New("it is not an include: block alone")
	}
	return json.Marshal(block["include"])
}

func hasComment(n *yaml.Node) bool {
	return n.HeadComment+n.LineComment+n.FootComment != "" || slices.ContainsFunc(n.Content, hasComment)
}
