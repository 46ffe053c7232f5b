package file

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pairlab/model"
)

// Encoding is a name such as "windows-1251" or "shift_jis". The empty name is
// UTF-8. A byte order mark overrides either.
type Encoding string

// Text is a file's characters, and what it takes to write them the same way.
type Text struct {
	// Content has no byte order mark. Bytes that are not UTF-8 stay as they
	// are, so that a comment may hold them; see Invalid.
	Content  string
	Encoding Encoding
	BOM      string
}

var byMark = map[string]Encoding{"\xef\xbb\xbf": "", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}

func (e Encoding) codec() (encoding.Encoding, error) {
	if e == "" {
		return encoding.Nop, nil
	}
	codec, err := htmlindex.Get(string(e))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; use a name such as windows-1252, windows-1251, shift_jis or gbk", e)
	}
	if codec == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return codec, nil
}

// Decode turns bytes into text.
func Decode(data []byte, enc Encoding) (Text, error) {
	codec, err := enc.codec()
	if err != nil {
		return Text{}, err
	}
	content, _, err := transform.String(unicode.BOMOverride(codec.NewDecoder()), string(data))
	text := Text{Content: content, Encoding: enc}
	for mark, marked := range byMark {
		if bytes.HasPrefix(data, []byte(mark)) {
			text.BOM, text.Encoding = mark, marked
		}
	}
	return text, err
}

// Bytes encodes the content as the file was encoded.
func (t Text) Bytes() ([]byte, error) {
	codec, err := t.Encoding.codec()
	if err != nil {
		return nil, err
	}
	encoded, err := codec.NewEncoder().String(t.Content)
	if err != nil {
		return nil, fmt.Errorf("the text has a character that %s cannot hold; remove it, or convert the file to UTF-8",
			t.Encoding)
	}
	return []byte(t.BOM + encoded), nil
}

// Invalid reports the first byte within the span that is not UTF-8 text.
func Invalid(content string, span model.Span) (model.Diagnostic, bool) {
	stretch := content[span.Start:span.End]
	for i, r := range stretch {
		if r != 0 && r != utf8.RuneError {
			continue
		}
		if _, size := utf8.DecodeRuneInString(stretch[i:]); size > 1 {
			continue
		}
		at := span.Start + i
		return model.Diagnostic{
			Span: NewLocator(content[:at]).Span(at, at+1), Severity: model.Error, Code: "encoding",
			Problem: fmt.Sprintf("byte 0x%02X is not UTF-8 text", content[at]),
			Remedy:  "save the file as UTF-8, or name its encoding with --encoding NAME (such as windows-1252)",
		}, true
	}
	return model.Diagnostic{}, false
}
