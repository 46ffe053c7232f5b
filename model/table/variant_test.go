package table

import (
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

// variantFiles has a file of two rows, then those swapped, then the first alone with its last cell set to 7.
var variantFiles = [][4]string{
	{"t.csv", "a, b\n 1 ,\"x\"\n\n2,\"l\n\"\"m\"", "a, b\n2,\"l\n\"\"m\"\n\n 1 ,\"x\"", "a, b\n 1 ,\"7\""},
	{"t.csv", "\xef\xbb\xbfTitle\r\n\r\n;a;b\r\n;1\r\n;2;'=y\r\n", "\xef\xbb\xbfTitle\r\n\r\n;a;b\r\n;2;'=y\r\n;1\r\n",
		"\xef\xbb\xbfTitle\r\n\r\n;a;b\r\n;1;7\r\n"},
	{"t.csv", "a,b\r1,2\r3,4\r", "a,b\r3,4\r1,2\r", "a,b\r1,7\r"},
	{"t.csv", "\xff\xfea\x00\n\x001\x00\n\x002\x00", "\xff\xfea\x00\n\x002\x00\n\x001\x00", "\xff\xfea\x00\n\x007\x00"},
	{"t.tsv", "a\tb\n\"x\t5\"\" \ny\t\n", "a\tb\ny\t\n\"x\t5\"\" \n", "a\tb\n\"x\t7\n"},
	{"t.json", `{"n": 2, "rows": [ {"a":null,"c":2.50}, {"a":"x"} ]}`, `{"n": 2, "rows": [ {"a":"x"}, {"a":null,"c":2.50} ]}`,
		`{"n": 2, "rows": [ {"a":null,"c":7} ]}`},
	{"t.json", `[{"a":1},{"a":2,"b":"3"}]`, `[{"a":2,"b":"3"},{"a":1}]`, `[{"a":1, "b": "7"}]`},
	{"t.json", `[[{"key":"a","value":"1"}],[{"key":"a","value":"2"}]]`, `[[{"key":"a","value":"2"}],[{"key":"a","value":"1"}]]`,
		`[[{"key":"a","value":"7"}]]`},
	{"t.jsonl", "{\"a\":1}\n{\"a\":true}\n", "{\"a\":true}\n{\"a\":1}\n", "{\"a\":7}\n"},
}

func TestAVariantDiffersFromItsFileByTheChangeAlone(t *testing.T) {
	for _, c := range variantFiles {
		sheet, err := Read(c[0], []byte(c[1]), Options{})
		if err != nil {
			t.Fatal(err)
		}
		write, set := sheet.Variants([]byte(c[1])), slices.Clone(sheet.Rows[0])
		set[len(set)-1] = "7"
		for i, rows := range [][][]string{sheet.Rows, {sheet.Rows[1], sheet.Rows[0]}, {set}} {
			if got, err := write(&model.Table{Header: sheet.Header, Rows: rows}, []int{i % 2, 1 - i%2}); err != nil ||
				string(got) != c[1+i] {
				t.Errorf("got %q, %v; want %q", got, err, c[1+i])
			}
		}
	}
}

func FuzzVariants(f *testing.F) {
	for _, c := range variantFiles {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		sheet, err := Read(name, []byte(text), Options{})
		if err != nil || len(sheet.Rows) == 0 || sheet.Format == Markdown || sheet.Format == XLSX {
			return
		}
		write, more := sheet.Variants([]byte(text)), &model.Table{Header: sheet.Header}
		var sources []int
		for i := range len(sheet.Rows) + 1 {
			more.Rows, sources = append(more.Rows, slices.Repeat([]string{"new"}, len(sheet.Header))), append(sources,
				i%len(sheet.Rows))
		}
		got, err := write(more, sources)
		if want := len(more.Rows) * len(sheet.Header); err != nil || text[0] < 0xfe && strings.Count(string(got), "new") < want {
			t.Fatalf("got %q, %v; want %d new cells", got, err, want)
		}
	})
}
