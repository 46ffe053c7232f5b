package table_test

import (
	"slices"
	"testing"
)

func TestRewriteKeepsWhatIsNoCell(t *testing.T) {
	for name, text := range map[string]string{
		"a.csv":  "A;B\r\n1;\"two\nlines\"\r\n;\r\n2;x\r\n\r\nA;B\r\n3;y\r\n",
		"a.json": "[\n  {\"A\": 1, \"z\": null}\n]\n",
		"a.md":   "```\n| A   | B   | C   |\n| :-- | --: | :-: |\n| 1   | 2   | 3   |\n```\n",
	} {
		sheet := mustRead(t, name, text)
		if data, err := sheet.Rewrite(&sheet.Table); string(data) != text {
			t.Errorf("%s: got %q, %v", name, data, err)
		}
	}
}

func TestAGapOutlivesTheRowUnderIt(t *testing.T) {
	sheet := mustRead(t, "a.csv", "A,B\n1,a\n2,b\n,\n3,c\n4,d\n")
	sheet.Rows = slices.Delete(sheet.Rows, 1, 3)
	if data, err := sheet.Rewrite(&sheet.Table); string(data) != "A,B\n1,a\n,\n4,d\n" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestPastedTextIsRead(t *testing.T) {
	for name, text := range map[string]string{
		"a.csv":  "```csv\r\nA,B\r\n1,2\r\n```\r\n",
		"a.json": "```json\n[{\"A\": 1, \"B\": 2}]\n```",
		"a.md":   "|A|B|\r|-|-|\r|1|2|\r",
	} {
		if rows := mustRead(t, name, text).Rows; len(rows) != 1 || !slices.Equal(rows[0], []string{"1", "2"}) {
			t.Errorf("%s: got %q", name, rows)
		}
	}
}
