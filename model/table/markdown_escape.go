package table

import (
	"html"
	"strings"
	"unicode"
)

const markup = "\\|*_`<>[]&~$"

func escapeMarkdown(text string) string {
	if !strings.ContainsAny(text, markup+"\r\n") {
		return text
	}
	var escaped strings.Builder
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case r == '\n':
			escaped.WriteString("<br>")
		case r == '\r':
			escaped.WriteString("&#13;")
		case r == '_' && inWord(i-1) && inWord(i+1), !strings.ContainsRune(markup, r):
			escaped.WriteRune(r)
		default:
			escaped.WriteString(`\` + string(r))
		}
	}
	return escaped.String()
}

// unescapeMarkdown gives the text that a cell shows: without backslash escapes,
// and without code or bold marks around the whole of it.
func unescapeMarkdown(cell string) string {
	if !strings.ContainsAny(cell, markup) {
		return cell
	}
	if inner, ok := unwrap(cell, "**"); ok {
		cell = inner
	}
	if inner, ok := unwrap(cell, "`"); ok {
		return strings.ReplaceAll(inner, `\|`, "|")
	}
	var text strings.Builder
	for {
		plain, rest, escaped := strings.Cut(cell, `\`)
		text.WriteString(html.UnescapeString(strings.ReplaceAll(plain, "<br>", "\n")))
		if !escaped {
			return text.String()
		}
		if rest != "" && strings.ContainsRune(markup+`!"#%'()+,-./:;=?@^{}`, rune(rest[0])) {
			text.WriteByte(rest[0])
			cell = rest[1:]
		} else {
			text.WriteByte('\\')
			cell = rest
		}
	}
}

func unwrap(cell, mark string) (string, bool) {
	inner, opens := strings.CutPrefix(cell, mark)
	inner, closes := strings.CutSuffix(inner, mark)
	return inner, opens && closes && inner != "" && !strings.Contains(inner, mark)
}
