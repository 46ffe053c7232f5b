package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ")

// Unstyled is what a program printed for a terminal, without its colours, tabs and carriage returns.
func Unstyled(printed string) string { return plainSpacing.Replace(ansi.Strip(printed)) }
