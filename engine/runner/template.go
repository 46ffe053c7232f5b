package runner

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pairlab/model"
)

// Template is a command line in which {Name} stands for a value. Each argument
// stays one argument, whatever the values hold.
//
// Commands are full of other braces, so only a word in braces is a placeholder:
// ${Name}, {"json": 1}, {} and {print $1} stay as they are. {{Name}} gives {Name}.
type Template struct{ args [][]piece }

// piece is literal text, followed by a value unless name is noName.
type piece struct {
	text string
	name int
}

const noName = -1

// ParseTemplate finds the placeholders in a program and its arguments. Names
// match in any letter case, and a word in braces that matches none is an error.
func ParseTemplate(args, names []string) (*Template, error) {
	t := &Template{args: make([][]piece, len(args))}
	for i, arg := range args {
		var err error
		if t.args[i], err = parseArgument(arg, names); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func parseArgument(arg string, names []string) ([]piece, error) {
	var pieces []piece
	for {
		upTo, after, closed := strings.Cut(arg, "}")
		if !closed {
			return append(pieces, piece{arg, noName}), nil
		}
		next := piece{upTo + "}", noName}
		if open := strings.LastIndexByte(upTo, '{'); open >= 0 {
			before, word := upTo[:open], upTo[open+1:]
			name := findName(word, names)
			switch {
			case strings.HasSuffix(before, "$"), name == noName && !isWord(word):
			case strings.HasSuffix(before, "{") && strings.HasPrefix(after, "}"):
				next.text = before + word
			case name == noName:
				return nil, unknownName(word, names)
			default:
				next = piece{before, name}
			}
		}
		pieces, arg = append(pieces, next), after
	}
}

func findName(word string, names []string) int {
	if exact := slices.Index(names, word); exact >= 0 {
		return exact
	}
	folded := model.Fold(word)
	return slices.IndexFunc(names, func(name string) bool { return model.Fold(name) == folded })
}

// isWord reports whether text in braces can only have been meant as a name.
func isWord(text string) bool {
	return strings.IndexFunc(text, unicode.IsLetter) == 0 && !strings.HasSuffix(text, " ") &&
		!strings.ContainsFunc(text, func(r rune) bool { return !isWordRune(r) && r != '-' && r != ' ' })
}

func unknownName(word string, names []string) error {
	remedy := fmt.Sprintf("write {{%s}} for the braces themselves", word)
	if nearest, found := model.Nearest(word, names); found {
		remedy = fmt.Sprintf("did you mean {%s}? Or %s", nearest, remedy)
	}
	return model.Diagnostic{
		Severity: model.Error, Code: "unknown-placeholder",
		Problem: fmt.Sprintf("{%s} in the command stands for nothing", word), Remedy: remedy,
	}
}

// Fill returns the arguments for one value of each name.
func (t *Template) Fill(values []string) []string {
	args := make([]string, len(t.args))
	for i, pieces := range t.args {
		var arg strings.Builder
		for _, p := range pieces {
			arg.WriteString(p.text)
			if p.name != noName {
				arg.WriteString(values[p.name])
			}
		}
		args[i] = arg.String()
	}
	return args
}

// Uses reports whether a placeholder stands for the name at this position.
func (t *Template) Uses(name int) bool {
	return slices.ContainsFunc(slices.Concat(t.args...), func(p piece) bool { return p.name == name })
}
