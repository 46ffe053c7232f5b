package load

import "strings"

// CodeExtensions are those of programming languages, whose commas and colons could pass for a table or a model.
var CodeExtensions = strings.Fields(".py .js .mjs .ts .go .java .kt .cs .rb .php .rs .c .cpp .h .swift .sh .ps1 .sql .robot")

var codeFormat = &format{name: "source code", matches: func(f *File) bool { return f.hasExtension(CodeExtensions...) }}
