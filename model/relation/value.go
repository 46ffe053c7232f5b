package relation

import (
	"encoding/json"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pairlab/model/expr"
)

type valueKind uint8

const (
	nullValue valueKind = iota
	boolValue
	numberValue
	// textValue also has a number if it came from plain text that spells one.
	textValue
	listValue
	objectValue
)

// Value is an input, an output or a part of one. The zero Value is null.
type Value struct {
	kind valueKind
	// unordered marks a list that compares as a multiset; anyCase marks an input, which
	// compares as the values in a model's rules do.
	unordered, anyCase bool
	text               string
	number             *big.Rat
	// items are a list's, or the values of an object's keys.
	items []Value
	keys  []string
}

// decimal leaves out 007 and 0x1F, which are names more often than numbers.
var decimal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?((0|[1-9]\d*)(\.\d+)?|\.\d+)([eE][+-]?\d+)?$`)
})

// plain is text from where nothing tells a number from a word.
func plain(text string) Value {
	v := Value{kind: textValue, text: text}
	if decimal().MatchString(text) {
		v.number, _ = expr.ParseNumber(text)
	}
	return v
}

// Cell is a setting or a table's cell.
func Cell(text string) Value {
	number, _ := expr.ParseNumber(text)
	return Value{kind: textValue, text: text, number: number, anyCase: true}
}

// Column is the cells of a column.
func Column(cells []string) Value {
	v := Value{kind: listValue}
	for _, cell := range cells {
		v.items = append(v.items, Cell(cell))
	}
	return v
}

func numberOf(n *big.Rat) Value { return Value{kind: numberValue, number: n, text: Decimal(n)} }

func countOf(n int) Value { return numberOf(big.NewRat(int64(n), 1)) }

func boolOf(b bool) Value { return Value{kind: boolValue, text: strconv.FormatBool(b)} }

// Decimal writes a number in full, or to 12 places if it has no end.
func Decimal(n *big.Rat) string {
	places, exact := n.FloatPrec()
	if !exact {
		places = 12
	}
	return n.FloatString(places)
}

// Keys names an object's fields, in the order in which they were printed.
func (v Value) Keys() []string { return v.keys }

// Field finds a field by its name or by a path such as total.net or stops.1.
func (v Value) Field(path string) (Value, bool) {
	if i := Index(v.keys, path); i >= 0 {
		return v.items[i], true
	}
	if n, err := strconv.Atoi(path); err == nil && v.kind == listValue && n >= 1 && n <= len(v.items) {
		return v.items[n-1], true
	}
	if first, rest, nested := strings.Cut(path, "."); nested {
		if part, ok := v.Field(first); ok {
			return part.Field(rest)
		}
	}
	return Value{}, false
}

// Lines words a value for people: a line for each item of a list or line of a text, and else one line.
func (v Value) Lines() []string {
	switch {
	case v.kind == textValue && strings.Contains(v.text, "\n"):
		return strings.Split(v.text, "\n")
	case v.kind != listValue || len(v.items) == 0:
		return []string{v.String()}
	}
	lines := make([]string, len(v.items))
	for i, item := range v.items {
		lines[i] = item.String()
	}
	return lines
}

var bareWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\pL[\pL\pN_.-]*$`)
})

// String words a value on one line, with quotes only where their lack could mislead.
func (v Value) String() string {
	return string(v.write(nil, ", ", func(text Value) string {
		if text.number != nil || bareWord().MatchString(text.text) &&
			!slices.Contains([]string{"null", "true", "false"}, text.text) {
			return text.text
		}
		return strconv.Quote(text.text)
	}))
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	return v.write(nil, ",", func(text Value) string {
		quoted, _ := json.Marshal(text.text) // any string can be marshalled
		return string(quoted)
	}), nil
}

func (v Value) write(out []byte, comma string, quote func(Value) string) []byte {
	brackets := "[]"
	switch v.kind {
	case nullValue:
		return append(out, "null"...)
	case boolValue, numberValue:
		return append(out, v.text...)
	case textValue:
		return append(out, quote(v)...)
	case objectValue:
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.items {
		if i > 0 {
			out = append(out, comma...)
		}
		if v.kind == objectValue {
			out = append(append(out, quote(Value{text: v.keys[i]})...), ": "...)
		}
		out = item.write(out, comma, quote)
	}
	return append(out, brackets[1])
}

// wholeWord takes in a decimal point, so that the end of a fraction is no name.
var wholeWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+\.\d+|[\pL\pN]+`)
})

// Renamed replaces the names that stand alone or as whole words, in texts, numbers and keys.
func (v Value) Renamed(names map[string]string) Value {
	rename := func(text string) string {
		if name, ok := names[text]; ok {
			return name
		}
		return wholeWord().ReplaceAllStringFunc(text, func(w string) string {
			if name, ok := names[w]; ok {
				return name
			}
			return w
		})
	}
	if len(names) == 0 {
		return v
	}
	if text := rename(v.text); text != v.text {
		v.text = text
		if v.number != nil {
			v.number, _ = expr.ParseNumber(text)
		}
		if v.kind == numberValue && v.number != nil {
			v.text = Decimal(v.number) // a name such as 007 is no number in JSON
		}
	}
	v.items, v.keys = slices.Clone(v.items), slices.Clone(v.keys)
	for i := range v.items {
		v.items[i] = v.items[i].Renamed(names)
	}
	for i := range v.keys {
		v.keys[i] = rename(v.keys[i])
	}
	return v
}
