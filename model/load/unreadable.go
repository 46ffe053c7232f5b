package load

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// startsLike makes a test of a file's first lines. The pattern is compiled on first use.
func startsLike(pattern string) func(*File) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(f *File) bool {
		const size = 4 << 10
		head := f.head()
		return compiled().MatchString(head[:min(len(head), size)])
	}
}

const xmlProlog = `(?s)\A(<\?.*?\?>\s*|<!--.*?-->\s*)*`

var scxmlFormat = &format{
	name:    "an SCXML state chart",
	matches: startsLike(xmlProlog + `<(\w+:)?scxml\b`),
	advice:  "write the machine as a Mermaid or PlantUML diagram, or as a state table",
}

var opensWithTag = startsLike(`(?i)\A(<\?xml|<!doctype|<!--|<[a-z][\w:.-]*(\s[^<>]*)?>\s*<)`)

var xmlFormat = &format{
	name: "XML or HTML",
	matches: func(f *File) bool {
		// A Markdown page may open with a tag or a comment.
		return !f.hasExtension(".md", ".markdown") && opensWithTag(f) && strings.HasSuffix(strings.TrimSpace(f.Text.Content), ">")
	},
	advice: "the only XML that it reads is a model saved by ACTS",
}

var yamlFormat = &format{
	name:    "YAML",
	matches: func(f *File) bool { return f.hasExtension(".yml", ".yaml") && !f.isPICT() },
	advice:  "the only YAML that it reads is a GitHub Actions workflow, which has a line jobs:",
}

var graphFormat = &format{
	name:    "a Graphviz DOT graph with no arrows",
	matches: startsLike(`\A(//.*\n\s*|(?s:/\*.*?\*/)\s*)*(strict\s+)?graph(\s+("[^"]*"|\w+))?\s*\{`),
	advice:  "a state machine starts with digraph, and has arrows such as A -> B",
}

var codeFormat = &format{name: "source code", matches: func(f *File) bool { return f.hasExtension(CodeExtensions...) }}

// CodeExtensions are those of programming languages, whose commas and colons could pass for a table or a model.
var CodeExtensions = strings.Fields(".py .js .mjs .ts .go .java .kt .cs .rb .php .rs .c .cpp .h .swift .sh .ps1 .sql .robot")

var pdfFormat = &format{name: "a PDF document", matches: func(f *File) bool { return bytes.HasPrefix(f.Data, []byte("%PDF-")) }}

var binaryFormat = &format{
	name: "a binary file",
	matches: func(f *File) bool {
		// UTF-16 without a byte order mark has zero bytes too, and gets advice on --encoding from its reader.
		control := func(r rune) bool { return r > 0 && r < '\t' || r == 0x1a }
		head := f.head()
		return strings.Contains(head, "\x00\x00") && strings.ContainsFunc(head, control)
	},
}

var textFormat = &format{
	name:    "plain text",
	matches: func(*File) bool { return true },
	advice:  `a model has lines such as "Browser: Chrome, Firefox", and a suite has a header row and one row for each test`,
}
