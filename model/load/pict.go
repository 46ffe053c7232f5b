package load

import (
	"strings"

	"pairlab/model/pict"
)

var pictFormat = &format{
	name: "a PICT model", kind: Factors,
	matches: (*File).isPICT,
	model:   func(f *File) (*Model, error) { return &Model{Source: pict.Parse(f.Text.Content, pict.Options{})}, nil },
	advice:  "pairlab generate FILE writes its suite",
}

// isPICT takes a model with mistakes for a model, but not a page of other text, which would give an error for each line.
func (f *File) isPICT() bool {
	// So few errors can be read one by one.
	const shortText = 10
	head := f.head()
	lines, modelLines, lists := countLines(head)
	switch {
	case f.hasExtension(".yml", ".yaml"):
		// Any "key: value" would pass for a factor.
		return lines > 0 && lines == modelLines && 2*lists > lines && !strings.Contains(head, ": [")
	case lines == 0, f.hasExtension(".pict") && lines <= shortText, 2*modelLines > lines && lists > 0:
		return true
	case f.hasExtension(".pict"):
		return 2*modelLines > lines || pict.Parse(f.Text.Content, pict.Options{}).Diagnostics.Err() == nil
	case f.looksLikeTable() && modelLines == 0:
		return false
	}
	// PICT also takes other separators, and a rule may run over many lines.
	source := pict.Parse(f.Text.Content, pict.Options{})
	return modelLines > 0 && (source.Diagnostics.Err() == nil || lines <= shortText && 2*modelLines >= lines)
}

// countLines counts the lines that are not comments, those of them that are
// shaped like a factor, a sub-model or a rule, and the factors with several values.
func countLines(text string) (lines, modelLines, lists int) {
	inRules := false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		lines++
		name, values, hasColon := strings.Cut(line, ":")
		inRules = inRules || lists > 0 && opensRule(line)
		switch {
		case inRules, line[0] == '{' && strings.Contains(line, "}"):
			modelLines++
		case hasColon && strings.TrimSpace(values) != "" && !strings.ContainsAny(name, ",\"={") && !strings.Contains(strings.TrimSpace(name), "\t"):
			modelLines++
			if strings.ContainsAny(values, ",;") {
				lists++
			}
		}
	}
	return lines, modelLines, lists
}

func opensRule(line string) bool {
	line = strings.TrimLeft(strings.ToUpper(line), "( \t")
	return line == "IF" || strings.HasPrefix(line, "[") || strings.HasPrefix(line, "IF") && strings.Contains(line, "[")
}
