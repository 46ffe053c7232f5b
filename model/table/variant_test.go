package table

import (
	"testing"

	"pairlab/model"
)

func TestVariantsAreWrittenAsRewriteWould(t *testing.T) {
	for _, text := range []string{"a,b\n1,x\n2,\"y, z\"\n", "\xef\xbb\xbfMy title\r\n\r\na;b\r\n1;=x\r\n2;'=y\r\n", "a\tb\n1\t\n2\ty\n"} {
		sheet, err := Read("t.csv", []byte(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		first, second, added := sheet.Rows[0], sheet.Rows[1], []string{"3", `new "one"`}
		for _, rows := range [][][]string{nil, {second, first}, {added, first, added, added, second, added}} {
			changed := &model.Table{Header: sheet.Header, Rows: rows}
			want, _ := sheet.Rewrite(changed)
			if got, err := sheet.Variants()(changed); err != nil || string(got) != string(want) {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		}
	}
}
