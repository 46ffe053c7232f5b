package relation

import (
	"errors"
	"slices"
	"strings"

	"pairlab/model"
)

// Each edit returns the new file, in which only the statement's own lines differ.

// OfKinds lists the statements of some kinds, with those that are off or faulty.
func (f *File) OfKinds(kinds ...Kind) []*Statement {
	return slices.DeleteFunc(slices.Clone(f.Statements), func(s *Statement) bool { return !slices.Contains(kinds, s.Kind) })
}

// Add puts a statement after the last one of its kind, or else where that kind belongs.
func (f *File) Add(text string) (*File, error) {
	s, text, comment, err := single(text)
	if err != nil {
		return nil, err
	}
	at, rank := 0, -1
	for _, other := range f.Statements {
		if r := slices.Index(kinds, other.Kind); r >= rank && r <= slices.Index(kinds, s.Kind) {
			at, rank = f.lineEnd(other.Span.End), r
		}
	}
	if rank < 0 || f.inside(at) {
		at = len(f.Text)
	}
	if at > 0 && f.Text[at-1] != '\n' {
		text = "\n" + text
	}
	return f.splice(at, at, text+comment+"\n"), nil
}

// Replace retypes a statement, which keeps its comments and stays switched on or off.
func (f *File) Replace(s *Statement, text string) (*File, error) {
	_, text, comment, err := single(text)
	if err != nil {
		return nil, err
	}
	code := withoutComments(text)
	if s.Off {
		text, code = marked(text), strings.ReplaceAll(code, "\n", "\n"+strings.Repeat(" ", len(model.OffMark)+1))
	}
	if _, shared := f.neighbours(s); shared && comment != "" {
		if comment += "\n"; s.Off {
			comment += model.OffMark
		}
	}
	text = relaid(pieces(f.Text[s.Span.Start:s.Span.End], s.Text), pieces(text, code))
	return f.splice(s.Span.Start, s.Span.End, text+comment), nil
}

// Delete removes a statement, and its lines if it has them to itself.
func (f *File) Delete(s *Statement) *File {
	if before, after := f.neighbours(s); before || after {
		return f.splice(s.Span.Start, s.Span.End, "")
	}
	return f.splice(f.lineStart(s.Span.Start), f.lineEnd(s.Span.End), "")
}

// Switch turns a statement into a marked comment, or back. One that shares its line gets its own.
func (f *File) Switch(s *Statement) *File {
	before, after := f.neighbours(s)
	start, text := f.lineStart(s.Span.Start), ""
	if before {
		start, text = s.Span.Start, "\n"
	}
	body := strings.ReplaceAll(f.Text[start:s.Span.End], "\r\n", "\n")
	if s.Off {
		for line := range strings.Lines(body) {
			if indent, rest, isMarked := strings.Cut(line, model.OffMark); isMarked && strings.TrimSpace(indent) == "" {
				line = indent + strings.TrimPrefix(rest, " ")
			}
			text += line
		}
	} else {
		text += model.OffMark + " " + marked(body)
	}
	if after {
		if text += "\n"; s.Off {
			text += model.OffMark
		}
	}
	return f.splice(start, s.Span.End, text)
}

func marked(text string) string { return strings.ReplaceAll(text, "\n", "\n"+model.OffMark+" ") }

// single reads one sound statement, adds its semicolon if that is missing, and splits off the comment after it.
func single(typed string) (s *Statement, text, comment string, err error) {
	const blanks = " \t\r\n"
	end := len(strings.TrimRight(withoutComments(typed), blanks))
	if text, comment = typed[:end], strings.TrimRight(typed[end:], blanks); !strings.HasSuffix(text, ";") {
		text += ";"
	}
	f := &File{Text: text}
	newReader(f, text).statements(0, len(text), false)
	if len(f.Diagnostics) > 0 {
		fault := f.Diagnostics[0]
		fault.Span = model.Span{Start: min(fault.Span.Start, len(typed)), End: min(fault.Span.End, len(typed))}
		return nil, "", "", fault
	}
	if len(f.Statements) != 1 {
		return nil, "", "", errors.New("write one statement at a time")
	}
	return f.Statements[0], strings.TrimSpace(text), comment, nil
}

func (f *File) splice(start, end int, text string) *File {
	if strings.Contains(f.Text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return Parse(f.Text[:start] + text + f.Text[end:])
}

func (f *File) lineStart(at int) int { return strings.LastIndexByte(f.Text[:at], '\n') + 1 }

// lineEnd is the offset after the line that holds an offset.
func (f *File) lineEnd(at int) int {
	if n := strings.IndexByte(f.Text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(f.Text)
}

func (f *File) inside(at int) bool {
	return slices.ContainsFunc(f.Statements, func(s *Statement) bool { return s.Span.Start < at && at < s.Span.End })
}

// neighbours reports whether another statement stands on a statement's first line, and on its last.
func (f *File) neighbours(s *Statement) (before, after bool) {
	i := slices.Index(f.Statements, s)
	return i > 0 && f.Statements[i-1].Span.End > f.lineStart(s.Span.Start),
		i+1 < len(f.Statements) && f.Statements[i+1].Span.Start < f.lineEnd(s.Span.End)
}
