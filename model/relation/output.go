package relation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/model/expr"
)

// fields lists the output's fields; nil if only a run can tell.
func (o *Output) fields() []string {
	names := []string{o.Field}
	switch o.Format {
	case AsJSON:
		return nil
	case AsMatch:
		names = slices.DeleteFunc(slices.Clone(o.Pattern.SubexpNames()), func(name string) bool { return name == "" })
	}
	if o.Statuses != nil {
		names = append(names, statusField)
	}
	return names
}

// Read turns what the program printed into an object of fields, and notes which it had.
func (o *Output) Read(stdout string, status int, seen *Sightings) (Value, error) {
	v, err := o.read(strings.ReplaceAll(stdout, "\r\n", "\n"))
	if err != nil {
		return Value{}, fmt.Errorf("%w: it printed %s", err, brief(Value{kind: textValue, text: strings.TrimSpace(stdout)}))
	}
	if o.Field != "" {
		v = Value{kind: objectValue, keys: []string{o.Field}, items: []Value{v}}
	}
	if o.Statuses != nil {
		v.keys, v.items = append(v.keys, statusField), append(v.items, countOf(status))
	}
	seen.note(o, v)
	for _, path := range o.Ignored {
		v.at(path.Text, func(owner *Value, i int) {
			owner.keys, owner.items = slices.Delete(owner.keys, i, i+1), slices.Delete(owner.items, i, i+1)
		})
	}
	for _, path := range o.Unordered {
		v.at(path.Text, func(owner *Value, i int) { owner.items[i].unordered = owner.items[i].kind == listValue })
	}
	return v, nil
}

// OrderHint says how to fix OUTPUT if one of the fields differs only in the order of its items or lines.
func (o *Output) OrderHint(before, after Value, fields []string) string {
	for _, name := range fields {
		a, _ := before.Field(name)
		b, _ := after.Field(name)
		remedy := "add UNORDERED " + expr.Bracket(name) + " to OUTPUT"
		if o.Format == AsText && a.kind == textValue && b.kind == textValue {
			a, b, remedy = linesOf(a.text), linesOf(b.text), "write OUTPUT LINES "+expr.Bracket(name)+" UNORDERED"
		}
		if a.kind == listValue && len(a.items) == len(b.items) && b.kind == listValue && !o.Tolerance.Equal(a, b) &&
			o.Tolerance.within(a.items, b.items) {
			return fmt.Sprintf("%s differs only in its order. If the order does not matter, %s.", name, remedy)
		}
	}
	return ""
}

func linesOf(text string) Value {
	lines := Value{kind: listValue}
	for line := range strings.Lines(text) {
		lines.items = append(lines.items, plain(strings.TrimSuffix(line, "\n")))
	}
	return lines
}

// at visits the field that a path names, in each item of any list on the way.
func (v *Value) at(path string, visit func(owner *Value, i int)) {
	first, rest, nested := strings.Cut(path, ".")
	if v.kind == listValue {
		for i := range v.items {
			v.items[i].at(path, visit)
		}
	} else if i := Index(v.keys, path); i >= 0 {
		visit(v, i)
	} else if i = Index(v.keys, first); nested && i >= 0 {
		v.items[i].at(rest, visit)
	}
}

func (o *Output) read(text string) (Value, error) {
	switch o.Format {
	case AsJSON:
		return o.readJSON(text)
	case AsMatch:
		return o.readMatch(text)
	case AsNumber:
		number, ok := expr.ParseNumber(strings.TrimSpace(text))
		if !ok {
			return Value{}, errors.New("the output is not one number")
		}
		return numberOf(number), nil
	case AsLines:
		return linesOf(text), nil
	}
	return plain(strings.TrimSuffix(text, "\n")), nil
}

func (o *Output) readMatch(text string) (Value, error) {
	at := o.Pattern.FindStringSubmatchIndex(strings.TrimSuffix(text, "\n"))
	if at == nil {
		return Value{}, errors.New("the output does not match the pattern")
	}
	v := Value{kind: objectValue}
	for i, name := range o.Pattern.SubexpNames() {
		if name == "" {
			continue
		}
		// A name may stand in several branches, of which one matched.
		if !slices.Contains(v.keys, name) {
			v.keys, v.items = append(v.keys, name), append(v.items, Value{})
		}
		if start, end := at[2*i], at[2*i+1]; start >= 0 {
			v.items[slices.Index(v.keys, name)] = plain(text[start:end])
		}
	}
	return v, nil
}
