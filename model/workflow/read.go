package workflow

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"pairlab/model"
	"pairlab/model/table"
)

// CodeWorkflow marks what is wrong in a workflow.
const CodeWorkflow model.Code = "workflow"

const (
	// MaxSize is far more than any workflow that GitHub runs.
	MaxSize = 2 << 20
	// maxValues stops aliases that double the matrix with each line, or that hold themselves.
	maxValues = 100_000
	maxDepth  = 50
)

var jobsLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^["']?jobs["']?[ \t]*:[ \t]*(#.*|\{.*|&\S+)?$`)
})

// Detect reports whether a text is a workflow.
func Detect(text string) bool {
	return strings.Contains(text, "jobs") && jobsLine().MatchString(strings.ReplaceAll(text, "\r", "\n"))
}

// SeveralJobs is the error for a workflow in which a job must be chosen.
type SeveralJobs struct{ Jobs []string }

func (e *SeveralJobs) Error() string {
	return fmt.Sprintf("%d jobs have a matrix (%s); choose one with --job NAME", len(e.Jobs), strings.Join(e.Jobs, ", "))
}

func fault(at model.Span, problem, remedy string) error {
	return model.Diagnostic{Span: at, Severity: model.Error, Code: CodeWorkflow, Problem: problem, Remedy: remedy}
}

// Read reads the matrix of a job. With no name, the workflow must have just one job with a matrix.
func Read(text, job string) (*Matrix, error) {
	if len(text) > MaxSize {
		return nil, fault(model.Span{}, fmt.Sprintf("the workflow is over the limit of %d MiB", MaxSize>>20), "split it")
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		var at model.Span
		problem := strings.TrimPrefix(err.Error(), "yaml: ")
		if line, rest, placed := strings.Cut(strings.TrimPrefix(problem, "line "), ": "); placed {
			at.Line, _ = strconv.Atoi(line)
			problem = rest
		}
		remedy := "check the indentation and the quotes here"
		if strings.ContainsAny(text, "\t\u00a0") {
			remedy += ": the file has a tab or a no-break space, where YAML may need a plain space"
		}
		return nil, fault(at, "the YAML is broken: "+problem, remedy)
	}
	name, node, err := findMatrix(&document, job)
	if err != nil {
		return nil, err
	}
	var r reader
	matrix, err := r.read(node, 0)
	if err != nil {
		return nil, err
	}
	m := &Matrix{Job: name, Warnings: r.warnings}
	if err := m.readParts(matrix); err != nil {
		return nil, err
	}
	return m, m.expand(matrix.at)
}

func findMatrix(document *yaml.Node, wanted string) (job string, matrix *yaml.Node, err error) {
	var names []string
	var matrices []*yaml.Node
	if len(document.Content) > 0 {
		jobs := child(document.Content[0], "jobs")
		for i := 0; jobs != nil && jobs.Kind == yaml.MappingNode && i < len(jobs.Content); i += 2 {
			found := child(jobs.Content[i+1], "strategy")
			if found != nil && found.Kind == yaml.MappingNode {
				found = child(found, "matrix")
			}
			if found != nil {
				names, matrices = append(names, jobs.Content[i].Value), append(matrices, found)
			}
		}
	}
	switch at := indexFold(names, wanted); {
	case len(names) == 0:
		return "", nil, fault(model.Span{}, "no job of this workflow has a matrix", "add strategy.matrix to a job")
	case at >= 0:
		return names[at], matrices[at], nil
	case wanted != "":
		return "", nil, fault(model.Span{}, fmt.Sprintf("no job named %q has a matrix", wanted),
			"choose from "+strings.Join(names, ", "))
	case len(names) > 1:
		return "", nil, &SeveralJobs{names}
	}
	return names[0], matrices[0], nil
}

// child is nil unless the node is a mapping with that key.
func child(n *yaml.Node, key string) *yaml.Node {
	n = resolved(n)
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return resolved(n.Content[i+1])
		}
	}
	return nil
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// reader turns YAML nodes into values.
type reader struct {
	values   int
	warnings model.Diagnostics
}

func (r *reader) read(n *yaml.Node, depth int) (value, error) {
	n = resolved(n)
	if r.values += 1 + len(n.Value)/100; r.values > maxValues || depth > maxDepth {
		return value{}, fault(spanOf(n), "the matrix is too large or too deeply nested", "check its anchors and aliases")
	}
	if n.Kind == yaml.ScalarNode {
		v := scalarOf(n)
		// 3.0 for 3 loses nothing, but 3.10 for 3.1 is another version.
		if v.kind == numberKind && strings.Contains(v.text, ".") && v.text != n.Value && strings.HasPrefix(n.Value, v.text) {
			r.warnings = append(r.warnings, warning(v.at,
				fmt.Sprintf("GitHub reads %s as the number %s", n.Value, v.text), fmt.Sprintf("for a version, write '%s'",
					n.Value)))
		}
		return v, nil
	}
	v := value{kind: listKind, at: spanOf(n)}
	var parts []string
	for i := 0; i < len(n.Content); i++ {
		label := ""
		if n.Kind == yaml.MappingNode {
			key := resolved(n.Content[i])
			switch {
			case key.Kind != yaml.ScalarNode || key.ShortTag() == "!!merge":
				return v, fault(spanOf(key), "GitHub takes only plain keys, and no << merge", "write the keys out")
			case indexFold(v.keys, key.Value) >= 0:
				return v, fault(spanOf(key), fmt.Sprintf("the key %s is here twice", key.Value), "remove one")
			case len(v.keys) == maxKeys:
				return v, fault(spanOf(key), fmt.Sprintf("this has more than %d keys", maxKeys), "remove some")
			}
			v.keys, label = append(v.keys, key.Value), table.QuoteJSON(key.Value)+":"
			i++
		}
		item, err := r.read(n.Content[i], depth+1)
		if err != nil {
			return v, err
		}
		v.items, parts = append(v.items, item), append(parts, label+item.json())
	}
	if v.text = "[" + strings.Join(parts, ",") + "]"; n.Kind == yaml.MappingNode {
		v.kind, v.text = objectKind, "{"+strings.Join(parts, ",")+"}"
	}
	return v, nil
}

func warning(at model.Span, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: at, Severity: model.Warning, Code: CodeWorkflow, Problem: problem, Remedy: remedy}
}

func computed(v value) error {
	return fault(v.at, "the matrix is built by an expression, so its jobs are known only when the workflow runs",
		"list the values in the workflow, or in a model")
}

// readParts sorts the matrix's members into its lists, exclude and include.
func (m *Matrix) readParts(matrix value) error {
	if found, has := matrix.expression(); has && matrix.kind != objectKind {
		return computed(found)
	}
	if matrix.kind != objectKind {
		return fault(matrix.at, "the matrix has no keys", "write one as os: [ubuntu-latest, windows-latest]")
	}
	for i, name := range matrix.keys {
		list := matrix.items[i]
		isEntries := name == "include" || name == "exclude"
		// Of an entry, only the keys that choose its jobs must be known.
		if found, has := list.expression(); has && (name != "include" || list.kind != listKind) {
			return computed(found)
		}
		switch {
		case isEntries && list.kind == nullKind:
		case list.kind != listKind || !isEntries && len(list.items) == 0:
			return fault(list.at, name+" is not a list of values", "write it in [ ], or with - before each item")
		case isEntries:
			if err := checkEntries(name, list.items, matrix.keys); err != nil {
				return err
			}
			if name == "include" {
				m.include = list.items
			} else {
				m.exclude = list.items
			}
		default:
			m.addList(name, list)
		}
	}
	return nil
}

func checkEntries(name string, entries []value, lists []string) error {
	lists = slices.DeleteFunc(slices.Clone(lists), func(key string) bool { return key == "include" || key == "exclude" })
	for _, entry := range entries {
		if found, has := entry.expression(); has && entry.kind != objectKind {
			return computed(found)
		}
		if len(entry.keys) == 0 {
			return fault(entry.at, "this entry of "+name+" has no keys", "write it as - os: windows-latest")
		}
		for i, key := range entry.keys {
			found, has := entry.items[i].expression()
			switch listed := indexFold(lists, key) >= 0; {
			case has && listed:
				return computed(found)
			case !listed && name == "exclude":
				return fault(entry.items[i].at, fmt.Sprintf("exclude names %s, which is not a list of the matrix", key),
					"GitHub refuses this; use one of "+strings.Join(lists, ", "))
			}
		}
	}
	return nil
}
