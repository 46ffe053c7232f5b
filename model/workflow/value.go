package workflow

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"pairlab/model"
	"pairlab/model/table"
)

// kind is a value's type, in the words that tell two values of one name apart.
type kind string

const (
	nullKind    kind = "null"
	booleanKind kind = "boolean"
	numberKind  kind = "number"
	textKind    kind = "text"
	listKind    kind = "list"
	objectKind  kind = "object"
)

// value is a YAML value as GitHub reads it.
type value struct {
	kind kind
	// text is a text's content, and the JSON of any other value.
	text string
	// items are those of a list or an object, and keys an object's.
	keys  []string
	items []value
	at    model.Span
}

func (v value) json() string {
	if v.kind == textKind {
		return table.QuoteJSON(v.text)
	}
	return v.text
}

// member finds an object's member in any letter case, as GitHub does.
func (v value) member(key string) (value, bool) {
	if i := indexFold(v.keys, key); i >= 0 {
		return v.items[i], true
	}
	return value{kind: nullKind}, false
}

func indexFold(keys []string, key string) int {
	return slices.IndexFunc(keys, func(other string) bool { return strings.EqualFold(other, key) })
}

// coreNumber matches the numbers of YAML 1.2's core schema. The library also takes 1_000 and reads 010 as 8.
var coreNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+)\z`)
})

func parseNumber(text string) (float64, bool) {
	if !coreNumber().MatchString(text) {
		return 0, false
	}
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		n, err := strconv.ParseInt(text, 0, 64)
		return float64(n), err == nil
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil
}

func scalarOf(n *yaml.Node) value {
	v := value{kind: textKind, text: n.Value, at: spanOf(n)}
	if n.Style != 0 && n.ShortTag() == "!!str" {
		return v
	}
	if number, isNumber := parseNumber(n.Value); isNumber {
		v.kind, v.text = numberKind, strconv.FormatFloat(number, 'f', -1, 64)
	} else if n.ShortTag() == "!!bool" {
		v.kind, v.text = booleanKind, strconv.FormatBool(strings.EqualFold(n.Value, "true"))
	} else if n.ShortTag() == "!!null" {
		v.kind, v.text = nullKind, "null"
	}
	return v
}

func spanOf(n *yaml.Node) model.Span { return model.Span{Line: n.Line, Column: n.Column} }

// matches reports whether a value has each leaf of a pattern from include or exclude.
func (v value) matches(pattern value) bool {
	if pattern.kind != objectKind && pattern.kind != listKind {
		return v.equals(pattern)
	}
	for i, item := range pattern.items {
		part := value{kind: nullKind}
		if pattern.kind == objectKind {
			part, _ = v.member(pattern.keys[i])
		} else if v.kind == listKind && i < len(v.items) {
			part = v.items[i]
		}
		if !part.matches(item) {
			return false
		}
	}
	return true
}

// equals is == in GitHub's expressions: texts in any letter case, and values of two types as numbers.
func (v value) equals(leaf value) bool {
	if v.kind == textKind && leaf.kind == textKind {
		return strings.EqualFold(v.text, leaf.text)
	}
	return v.number() == leaf.number()
}

func (v value) number() float64 {
	text := strings.TrimSpace(v.text)
	switch {
	case v.kind == nullKind, v.kind == textKind && text == "", v.kind == booleanKind && text == "false":
		return 0
	case v.kind == booleanKind:
		return 1
	}
	if n, isNumber := parseNumber(text); isNumber {
		return n
	}
	return math.NaN()
}

// expression finds a text that GitHub computes when the workflow runs.
func (v value) expression() (value, bool) {
	for _, item := range v.items {
		if found, has := item.expression(); has {
			return found, true
		}
	}
	return v, v.kind == textKind && strings.Contains(v.text, "${{")
}
