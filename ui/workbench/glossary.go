package workbench

import (
	_ "embed"
	"strings"

	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Glossary defines pairlab's words, in Markdown. docs/glossary.md is a copy of it.
//
//go:embed glossary.md
var Glossary string

// readTerm reads a line of the glossary's tables.
func readTerm(line string) (word, meaning string, ok bool) {
	line, ok = strings.CutPrefix(strings.TrimSpace(line), "| **")
	word, meaning, _ = strings.Cut(strings.TrimSuffix(line, " |"), "** | ")
	return word, strings.ReplaceAll(meaning, "`", ""), ok
}

func (s *Shell) showGlossary() {
	s.read("Glossary", func(width int) (lines []widget.Text) {
		for line := range strings.Lines(Glossary) {
			if heading, ok := strings.CutPrefix(line, "## "); ok {
				lines = appendHeading(lines, strings.TrimSpace(heading))
			} else if word, meaning, ok := readTerm(line); ok {
				first := column{widget.S(theme.Accent|theme.Bold, word), min(width/3, 20)}
				lines = append(lines, columns(width, first, column{text: widget.Plain(meaning)})...)
			}
		}
		return lines
	})
}

// glossaryOptions lets the palette look a word up.
func (s *Shell) glossaryOptions() (options []Option) {
	for line := range strings.Lines(Glossary) {
		if word, meaning, ok := readTerm(line); ok {
			options = append(options, Option{Name: "what is: " + word, Run: func() { s.Show(word, widget.Plain(meaning)) }})
		}
	}
	return options
}
