package dimacs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
)

// CodeDIMACS marks a mistake in a DIMACS file.
const CodeDIMACS model.Code = "dimacs"

// MaxVariables is as many factors of two values as a model can hold.
const MaxVariables = pict.MaxTotalValues / 2

const headerExample = "p cnf 3 2, for 3 variables and 2 clauses"

// formula is what a file says. Variables count from 1.
type formula struct {
	// header is the place of the "p cnf" line; its Line is 0 until that is read.
	header              model.Span
	variables, promised int
	clauses             []clause
	// open is the clause that has no 0 yet.
	open  clause
	names map[int]named
	// features is the variables of the "c ind" lines, each with its place.
	features map[int]model.Span
}

type clause struct {
	literals []int
	at       model.Span
}

type named struct {
	name string
	at   model.Span
}

// Detect reports whether a text starts as DIMACS does: any comments, then "p cnf". No valid PICT model does.
func Detect(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !isComment(line) {
			words := strings.Fields(line)
			return len(words) > 1 && words[0] == "p" && words[1] == "cnf" && !strings.ContainsAny(line, ":,")
		}
	}
	return false
}

func isComment(line string) bool { return line[0] == 'c' }

// Read translates a formula. The factors and rules of the source have the lines
// of the DIMACS file. Its error is a model.Diagnostics.
func Read(text string) (*pict.Source, error) {
	if len(text) > pict.MaxSize {
		return nil, pict.Parse(text, pict.Options{}).Diagnostics
	}
	f := &formula{names: map[int]named{}, features: map[int]model.Span{}}
	at := model.Span{Column: 1}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		at.Line++
		// The files of SATLIB end with a percent sign and a stray 0.
		if line = strings.TrimSpace(line); line == "%" {
			break
		}
		if err := f.readLine(line, at); err != nil {
			return nil, err
		}
	}
	if err := f.finish(at); err != nil {
		return nil, err
	}
	return f.translate()
}

func mistake(at model.Span, problem, remedy string) error {
	return model.Diagnostics{{Span: at, Severity: model.Error, Code: CodeDIMACS, Problem: problem, Remedy: remedy}}
}

func (f *formula) readLine(line string, at model.Span) error {
	words := strings.Fields(line)
	switch {
	case line == "":
		return nil
	case isComment(line):
		return f.readComment(words, at)
	case f.header.Line == 0:
		return f.readHeader(words, at)
	}
	for _, word := range words {
		literal, err := strconv.Atoi(word)
		if err != nil {
			return mistake(at, fmt.Sprintf("%.20q is not the number of a variable", word),
				"write a clause as numbers that end in 0, as in 1 -3 0")
		}
		if literal > f.variables || literal < -f.variables {
			return f.noSuchVariable(at, strings.TrimPrefix(word, "-"))
		}
		if len(f.open.literals) == 0 {
			f.open.at = at
		}
		if literal != 0 {
			f.open.literals = append(f.open.literals, literal)
			continue
		}
		if len(f.open.literals) == 0 {
			return mistake(at, "this clause is empty, so no row can obey it", "remove the extra 0")
		}
		f.clauses, f.open = append(f.clauses, f.open), clause{}
	}
	return nil
}

func (f *formula) noSuchVariable(at model.Span, number string) error {
	declared := model.Plural(f.variables, "variable")
	return mistake(at, fmt.Sprintf("there is no variable %s, as line %d declares %s", number, f.header.Line, declared),
		"correct one of the two numbers")
}

func (f *formula) readHeader(words []string, at model.Span) error {
	_, err := fmt.Sscanf(strings.Join(words, " ")+"\n", "p cnf %d %d\n", &f.variables, &f.promised)
	switch {
	case err != nil || f.variables < 0 || f.promised < 0:
		return mistake(at, "this line does not give the numbers of variables and clauses", "write it as "+headerExample)
	case f.variables == 0:
		return mistake(at, "the formula has no variables", "write this line as "+headerExample)
	case f.variables > MaxVariables:
		return mistake(at, "the formula is past the limit of "+model.Plural(MaxVariables, "variable"), "keep only what is worth testing")
	}
	f.header = at
	return nil
}

// readComment takes in a list of features or a name, and passes over any other comment.
func (f *formula) readComment(words []string, at model.Span) error {
	if words[0] != "c" || len(words) < 3 {
		return nil
	}
	// Files made from Kconfig put a dollar sign after the number of a variable that they added.
	if variable, err := strconv.Atoi(strings.TrimSuffix(words[1], "$")); err == nil {
		// A remark may start with a number too, as "3 clauses follow" does. It has more words than a name.
		if known, ok := f.names[variable]; !ok || len(words[2:]) < len(strings.Fields(known.name)) {
			f.names[variable] = named{strings.Join(words[2:], " "), at}
		}
		return nil
	}
	if words[1] == "p" && words[2] == "show" {
		words = words[1:]
	} else if words[1] != "ind" {
		return nil
	}
	for _, word := range words[2:] {
		variable, err := strconv.Atoi(word)
		if err != nil || variable < 0 {
			return mistake(at, fmt.Sprintf("%.20q is not the number of a variable", word), "list the features as in c ind 1 2 3 0")
		}
		if variable > 0 {
			f.features[variable] = at
		}
	}
	return nil
}

// finish checks what only the whole file shows.
func (f *formula) finish(end model.Span) error {
	if f.header.Line == 0 {
		return mistake(end, "the file has no p cnf line", "add one before the clauses, as in "+headerExample)
	}
	if len(f.open.literals) > 0 {
		return mistake(f.open.at, "the last clause does not end in 0", "check that the file is whole, and add the 0")
	}
	if len(f.clauses) < f.promised {
		return mistake(f.header,
			fmt.Sprintf("this line declares %s, but the file has %d", model.Plural(f.promised, "clause"), len(f.clauses)),
			"check that the file is whole, and correct the number")
	}
	var unknown []int
	for variable := range f.features {
		if variable > f.variables {
			unknown = append(unknown, variable)
		}
	}
	if len(unknown) > 0 {
		return f.noSuchVariable(f.features[slices.Min(unknown)], strconv.Itoa(slices.Min(unknown)))
	}
	return nil
}
