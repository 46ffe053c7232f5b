package uml

import (
	"fmt"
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

// commands are the further words with which each dialect takes a line for a command.
var commands = map[Dialect][]string{
	Mermaid: {"acctitle", "accdescr", "statediagram", "direction"},
	PlantUML: {"remove", "restore", "hide", "show", "header", "footer", "caption", "legend", "mainframe", "newpage",
		"skin", "skinparam", "sprite", "together", "frame"},
}

// Identifier turns a name into an ID that the dialect accepts.
func (d Dialect) Identifier(name string) string {
	id := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return r
		}
		return '_'
	}, strings.Replace(name, machine.Terminal, "end", 1))
	if word := strings.ToLower(id); slices.Contains(keywords, word) || slices.Contains(commands[d], word) {
		id += "_"
	}
	return id
}

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	entity       = pattern(`#\w+;`)
	lastEntity   = pattern(`#\w+;$`)
	codePoint    = pattern(`<U\+([0-9A-Fa-f]{4,5})>`)
	continuation = pattern(`\\[ \t]*[\r\n]+`)
	// colourPart matches a colour such as #line:red, whose colon begins no text.
	colourPart = pattern(`[#;](line(\.\w+)?|back|text|header|shadowing):`)
	// misread matches the first character of what a dialect would take for markup, and the space in "direction LR".
	misread = pattern(`(?i)<[\pL/!&$]|\*\*|direction\s+(TB|BT|RL|LR)`)
)

func endsEntity(text string) bool {
	const longest = 40
	return lastEntity().MatchString(text[max(len(text)-longest, 0):])
}

// Decode gives the text of a label or description: unquoted, on one line, without markup, and with Mermaid's
// entity codes, such as #59; for a semicolon, turned into their characters.
func (d Dialect) Decode(text string) string {
	if len(text) >= 2 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	if d == PlantUML && strings.ContainsAny(text, "\r\n") {
		text = continuation().ReplaceAllString(text, "")
	}
	if d == PlantUML && strings.Contains(text, `\`) {
		text = strings.NewReplacer(`\\`, `\\`, `\l`, " ", `\r`, " ", `\t`, " ").Replace(text)
	}
	text = machine.Unmarked(text)
	if d == PlantUML && strings.Contains(text, "<U+") {
		return codePoint().ReplaceAllStringFunc(text,
			func(code string) string { return html.UnescapeString("&#x" + code[3:len(code)-1] + ";") })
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

// Encode is the reverse of Decode, and keeps the text on one line.
func (d Dialect) Encode(text string) string {
	text, code := machine.OneLine(text), "#%d;"
	if d == PlantUML {
		text, code = strings.TrimRight(strings.NewReplacer(`\l`, "<U+005C>l", `\r`, "<U+005C>r", `\t`, "<U+005C>t").Replace(text),
			`\`), "<U+%04X>"
	} else if strings.ContainsAny(text, ";:%\"`") {
		text = strings.NewReplacer(";", "#59;", ":", "#58;", "%%", "#37;#37;", `"`, "#34;", "```", "#96;``").Replace(text)
	}
	return misread().ReplaceAllStringFunc(text, func(part string) string {
		if part == "**" {
			return strings.Repeat(fmt.Sprintf(code, '*'), 2)
		}
		at := 0
		if unicode.IsLetter(rune(part[0])) {
			at = strings.IndexFunc(part, unicode.IsSpace)
		}
		if d == PlantUML && (at > 0 || part == "<U") {
			return part
		}
		return part[:at] + fmt.Sprintf(code, part[at]) + part[at+1:]
	})
}

// arrow is the line for a transition.
func (d Dialect) arrow(from, to, label string) string {
	if label == "" {
		return from + " --> " + to
	}
	return from + " --> " + to + " : " + d.Encode(label)
}
