package save_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/pict"
	"pairlab/model/save"
	"pairlab/model/table"
)

// With no digest in the cache, only the content can show whose work a file is.
func TestAFileOfUnknownOriginIsReplacedOnlyIfItLooksGenerated(t *testing.T) {
	m := pict.Parse("A: 1, 2\nB: x, y\nGift: yes, no\n", pict.Options{}).Model
	rows := m.Table([]model.Row{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}})
	out := save.Output{Suite: export.Suite{Table: rows, Model: m}, Format: table.CSV, Strength: 2}
	const own, other = "A,B,Gift\n1,x,yes\n1,y,no\n2,x,no\n2,y,yes\n", "A,B,Gift\n1,x,no\n1,y,yes\n2,x,yes\n2,y,no\n"
	for old, refused := range map[string]bool{
		other: false,
		"A,B,Wrap\n1,x,yes\n1,y,no\n2,x,no\n2,y,yes\n": false,
		"A,B\n1,x\n1,y\n3,x\n3,y\n":                    false,
		"A,B\n1,x\n1,y\n2,x\n2,y\n3,x\n3,y\n":          false,

		"A,B,Rank\n1,x,p\n1,y,q\n2,x,q\n2,y,p\n":        true,
		"A,Rank,B\n1,p,x\n1,q,y\n2,q,x\n2,p,y\n":        true,
		"A,B,Seen\n1,x,no\n1,y,yes\n2,x,yes\n2,y,no\n":  true,
		"A,B,$Paid\n1,x,3\n1,y,4\n2,x,5\n2,y,6\n":       true,
		"A,B,Who\n1,x,Ann\n1,y,Ann\n2,x,Ann\n2,y,Ann\n": true,
		"A,B\n1,x\n1,y (crashes)\n2,x\n2,y\n":           true,
		"Release 4\n\nA,B\n1,x\n1,y\n2,x\n2,y\n":        true,
		"ID,A,B\nT1,1,x\nT2,1,y\nT3,2,x\nT4,2,y\n":      true,
		"A,B,\n1,x,\n1,y,see the log\n2,x,\n2,y,\n":     true,

		own + "1,x,no\n": true,
		strings.Replace(own, "2,y,yes", "2,y,no", 1): true,
		"A,B,Gift\n1,x,no\n2,y,yes\n":                true,
	} {
		target := save.Target{Path: filepath.Join(t.TempDir(), "s.csv")}
		if err := os.WriteFile(target.Path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		err := target.Write(out)
		now, _ := os.ReadFile(target.Path)
		if _, got := errors.AsType[*save.Loss](err); got != refused || (string(now) == old) != refused {
			t.Errorf("%q: got %v", old, err)
		}
	}
}
