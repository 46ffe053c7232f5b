package uml

import (
	"iter"
	"strings"
)

// Block is where a diagram's statements stand in a file: after its header, and
// before its closing line.
type Block struct {
	Dialect    Dialect
	Start, End int
	// Title comes from Mermaid's front matter.
	Title string
}

// Find lists the state diagrams in a file: Mermaid or PlantUML text, or Markdown
// with such text in fenced blocks.
func Find(text string) []Block {
	if blocks := findMermaid(text, 0, len(text)); blocks != nil {
		return blocks
	}
	var blocks []Block
	fence, language, start := "", "", 0
	for l := range lines(text, 0, len(text)) {
		marks := fenceOf(l.text)
		switch {
		case fence == "" && marks != "":
			blocks = append(blocks, findPlantUML(text, start, l.begin, false)...)
			fence, language, start = marks, strings.ToLower(l.text[len(marks):]), l.next
		case fence != "" && marks == l.text && strings.HasPrefix(marks, fence):
			blocks = append(blocks, findFenced(text, language, start, l.begin)...)
			fence, language, start = "", "", l.next
		}
	}
	return append(blocks, findFenced(text, language, start, len(text))...)
}

// CodeBlocks yields the start and end of a whole text, and then of each of its fenced blocks.
func CodeBlocks(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		if !yield(0, len(text)) || !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
			return
		}
		fence, start := "", 0
		for l := range lines(text, 0, len(text)) {
			if marks := fenceOf(l.text); fence == "" && marks != "" {
				fence, start = marks, l.next
			} else if fence != "" && marks == l.text && strings.HasPrefix(marks, fence) {
				if fence = ""; !yield(start, l.begin) {
					return
				}
			}
		}
	}
}

// fenceOf gives the marks with which a line opens or closes a block of code.
func fenceOf(text string) string {
	for _, mark := range []string{"`", "~", ":"} {
		rest := strings.TrimLeft(text, mark)
		if marks := text[:len(text)-len(rest)]; len(marks) >= 3 && !strings.Contains(rest, "`") {
			if mark != ":" || rest == "" || strings.TrimSpace(rest) == "mermaid" {
				return marks
			}
		}
	}
	return ""
}

func findFenced(text, language string, start, end int) []Block {
	if blocks := findMermaid(text, start, end); blocks != nil {
		return blocks
	}
	return findPlantUML(text, start, end, strings.Contains(language, "uml"))
}

// findMermaid looks for the header, below any front matter, comments and directives.
func findMermaid(text string, start, end int) []Block {
	block := Block{Dialect: Mermaid, End: end}
	frontMatter, directive := false, false
	for l := range lines(text, start, end) {
		header := strings.ToLower(l.text[:len(l.text)-len(strings.TrimLeftFunc(l.text, isHeaderRune))])
		switch title, titled := strings.CutPrefix(l.text, "title:"); {
		case l.text == "---":
			frontMatter = !frontMatter
		case frontMatter && titled:
			block.Title = strings.Trim(title, ` "'`)
		case directive || strings.HasPrefix(l.text, "%%{"):
			directive = !strings.Contains(l.text, "}%%")
		case frontMatter || l.text == "" || strings.HasPrefix(l.text, "%%"):
		case header == "statediagram" || header == "statediagram-v2":
			block.Start = l.at + len(header)
			return []Block{block}
		default:
			return nil
		}
	}
	return nil
}

func isHeaderRune(r rune) bool { return r > ' ' && r != ';' && r != '%' }

// findPlantUML lists what stands between @startuml and @enduml, which a block
// that is fenced as PlantUML may leave out. Among several diagrams, only those
// that PlantUML would draw as states count.
func findPlantUML(text string, start, end int, fenced bool) []Block {
	var all, states []Block
	for l := range lines(text, start, end) {
		switch word := strings.ToLower(l.text[:min(len(l.text), len("@startuml"))]); {
		case word == "@startuml":
			all = append(all, Block{Dialect: PlantUML, Start: l.at + len(l.text), End: end})
		case strings.HasPrefix(word, "@enduml") && len(all) > 0 && all[len(all)-1].End == end:
			all[len(all)-1].End = l.begin
		}
	}
	if all == nil && fenced {
		all = []Block{{Dialect: PlantUML, Start: start, End: end}}
	}
	for i, block := range all {
		if i+1 < len(all) {
			block.End = min(block.End, all[i+1].Start)
		}
		if drawsStates(text, block) {
			states = append(states, block)
		}
	}
	if states == nil && start == 0 && len(all) == 1 {
		return all
	}
	return states
}

func drawsStates(text string, b Block) bool {
	for l := range lines(text, b.Start, b.End) {
		if strings.Contains(l.text, "[*]") || strings.HasPrefix(strings.ToLower(l.text), "state ") {
			return true
		}
	}
	return false
}
