package pict

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"pairlab/model"
)

// decode gives the name that a text stands for. Under the setting /u, %3A is a colon, as in a URL.
func (o Options) decode(text string) string {
	if !o.escaped {
		return text
	}
	if name, err := url.PathUnescape(text); err == nil {
		return name
	}
	return text
}

// encode writes a name so that decode gives it back, if the setting /u allows.
// Reserved characters are escaped wherever they stand, and openers only at the start.
func (o Options) encode(name, reserved, openers string) string {
	if !o.escaped {
		return name
	}
	var text strings.Builder
	for i, r := range name {
		outer := i == 0 || i+len(string(r)) == len(name)
		if r != '%' && !unicode.IsControl(r) && !strings.ContainsRune(reserved, r) &&
			(i > 0 || !strings.ContainsRune(openers, r)) && (!outer || !isSpace(r)) {
			text.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&text, "%%%02X", b)
		}
	}
	return text.String()
}

func (o Options) encodeFactor(f model.Factor) string {
	openers := "#{("
	if !f.Result {
		openers += resultMark
	}
	return o.encode(f.Name, ":@,[}"+string(o.Separator), openers)
}

func (o Options) encodeValue(name string) string {
	return o.encode(name, string([]byte{o.Separator, o.AliasSeparator}), string(o.NegativeMark))
}
