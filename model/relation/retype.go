package relation

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// piece is a token of a statement, with the blanks and comments before it.
type piece struct{ gap, text string }

// pieces splits a text by the tokens of its code, which is the same with comments and marks blanked.
func pieces(text, code string) (all []piece) {
	at := 0
	for p := expr.NewParser(code, 0, len(code), expr.Dialect{}); p.Token.Kind != expr.End; p.Next() {
		all, at = append(all, piece{text[at:p.Token.Start], text[p.Token.Start:p.Token.End]}), p.Token.End
	}
	return all
}

// relaid lays a retyped statement out as the old one was. Each line break, with its
// comments, stays before the word that it stood before. A comment whose word has gone moves up.
func relaid(old, typed []piece) string {
	alike := func(i, j int) bool {
		return i >= 0 && j >= 0 && i < len(old) && j < len(typed) && old[i].text == typed[j].text
	}
	head, tail := 0, 0
	for alike(head, head) {
		head++
	}
	for tail < min(len(old), len(typed))-head && alike(len(old)-1-tail, len(typed)-1-tail) {
		tail++
	}
	breaks, last := make([]string, len(typed)), 1
	for i, p := range old {
		switch {
		case !strings.Contains(p.gap, "\n"):
			continue
		case i < head:
			last = i
		case i >= len(old)-tail:
			last = i + len(typed) - len(old)
		default:
			from := max(last, head)
			at := slices.IndexFunc(typed[from:], func(q piece) bool { return q.text == p.text && q.gap != "" })
			if at >= 0 && from+at < len(typed)-tail {
				last = from + at
			} else if strings.TrimSpace(strings.ReplaceAll(p.gap, model.OffMark, "")) == "" {
				continue
			}
		}
		breaks[last] += p.gap
	}
	var text strings.Builder
	for i, p := range typed {
		if breaks[i] == "" || strings.Contains(p.gap, "#") {
			text.WriteString(p.gap)
		}
		text.WriteString(breaks[i] + p.text)
	}
	return text.String()
}
