package table

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const markup = "\\|*_`<>[]&~$"

var (
	entity  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?[0-9A-Za-z]+;`) })
	address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\Ahttps?://[^\s<>\\]+\z`) })
)

// escapeMarkdown escapes only what would be taken for markup, since a backslash shows inside a link.
func escapeMarkdown(text string) string {
	if !strings.ContainsAny(text, markup+"\r\n") {
		return text
	}
	var escaped strings.Builder
	runes, hasEntity := []rune(text), entity().MatchString(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	// These marks mean something only in pairs.
	single := strings.Map(func(r rune) rune {
		if strings.Count(text, string(r)) == 1 {
			return r
		}
		return -1
	}, "*_~$`")
	for i, r := range runes {
		switch {
		case r == '\n':
			escaped.WriteString("<br>")
		case r == '\r':
			escaped.WriteString("&#13;")
		case r == '_' && inWord(i-1) && inWord(i+1), r == '&' &&
			!hasEntity, strings.ContainsRune(single, r), !strings.ContainsRune(markup, r):
			escaped.WriteRune(r)
		default:
			escaped.WriteString(`\` + string(r))
		}
	}
	if escaped.Len() > len(text) && !hasEntity && address().MatchString(text) {
		return "<" + strings.ReplaceAll(text, "|", `\|`) + ">"
	}
	return escaped.String()
}

// unescapeMarkdown gives the text that a cell shows: without backslash escapes,
// and without code or bold marks, or the brackets of a link, around the whole of it.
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
	if inner := strings.ReplaceAll(cell, `\|`, "|"); inner[0] == '<' && strings.HasSuffix(inner, ">") {
		if inner = inner[1 : len(inner)-1]; address().MatchString(inner) {
			return inner
		}
	}
	var text strings.Builder
	for {
		plain, rest, escaped := strings.Cut(cell, `\`)
		text.WriteString(entity().ReplaceAllStringFunc(strings.ReplaceAll(plain, "<br>", "\n"), html.UnescapeString))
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
