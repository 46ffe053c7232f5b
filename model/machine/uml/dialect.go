package uml

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"pairlab/model/machine"
)

// Dialect is a language for state diagrams.
type Dialect string

// The dialects.
const (
	Mermaid  Dialect = "mermaid"
	PlantUML Dialect = "plantuml"
)

// comment starts a line that the dialect does not draw.
func (d Dialect) comment() string {
	if d == Mermaid {
		return "%%"
	}
	return "'"
}

// declaration is a line that mentions a state and does nothing else.
func (d Dialect) declaration(id string) string {
	if d == Mermaid {
		return id
	}
	return "state " + id
}

// keywords are the words that one of the dialects will not take as a state's ID.
var keywords = []string{"state", "note", "class", "classdef", "style", "scale", "click", "href", "default", "as", "title"}

// Identifier turns a name into an ID that both dialects accept.
func Identifier(name string) string {
	id := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return r
		}
		return '_'
	}, strings.Replace(name, machine.Terminal, "end", 1))
	if slices.Contains(keywords, strings.ToLower(id)) {
		id += "_"
	}
	return id
}

var (
	entity       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\w+;`) })
	continuation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[ \t]*[\r\n]+`) })
)

// decode gives the text of a label or description: unquoted, and with Mermaid's
// entity codes, such as #59; for a semicolon, turned into their characters.
func (d Dialect) decode(text string) string {
	if len(text) >= 2 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	if d == PlantUML && strings.ContainsAny(text, "\r\n") {
		text = continuation().ReplaceAllString(text, "")
	}
	if d != Mermaid || !strings.Contains(text, "#") {
		return text
	}
	return entity().ReplaceAllStringFunc(text, func(code string) string {
		reference := "&" + code[1:]
		if unicode.IsDigit(rune(code[1])) {
			reference = "&" + code
		}
		if character := html.UnescapeString(reference); character != reference {
			return character
		}
		return code
	})
}

// encode is the reverse of decode, and keeps the text on one line.
func (d Dialect) encode(text string) string {
	if d == PlantUML {
		return strings.TrimRight(strings.NewReplacer("\r\n", `\n`, "\n", `\n`, "\r", `\n`).Replace(text), `\`)
	}
	if !strings.ContainsAny(text, "\r\n;:%\"`") {
		return text
	}
	return strings.NewReplacer("\r\n", "<br>", "\n", "<br>", "\r", "<br>",
		";", "#59;", ":", "#58;", "%%", "#37;#37;", `"`, "#34;", "```", "#96;``").Replace(text)
}

// arrow is the line for a transition.
func (d Dialect) arrow(from, to, label string) string {
	if label == "" {
		return from + " --> " + to
	}
	return from + " --> " + to + " : " + d.encode(label)
}
