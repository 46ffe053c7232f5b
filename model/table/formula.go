package table

import (
	"strconv"
	"strings"
)

// guard puts an apostrophe before a cell that a spreadsheet would take for a
// formula. A cell that already looks guarded gets one more, so that unguard
// restores any text.
func guard(text string) string {
	if isFormula(strings.TrimLeft(text, "'")) {
		return "'" + text
	}
	return text
}

func unguard(text string) string {
	if strings.HasPrefix(text, "'") && isFormula(strings.TrimLeft(text, "'")) {
		return text[1:]
	}
	return text
}

func isFormula(text string) bool {
	if text = strings.TrimSpace(text); len(text) < 2 {
		return false
	}
	switch text[0] {
	case '=', '@':
		return true
	case '+', '-':
		_, err := strconv.ParseFloat(text, 64)
		return err != nil || strings.ContainsAny(text, "iInNxX_")
	}
	return false
}
