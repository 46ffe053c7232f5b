package model_test

import (
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

func gridOf(text string) *model.Table {
	t := &model.Table{}
	for line := range strings.SplitSeq(text, ";") {
		t.Rows = append(t.Rows, strings.Split(line, ","))
	}
	t.Header, t.Rows = t.Rows[0], t.Rows[1:]
	return t
}

func TestOriginsTraceRowsWhateverTheyNowHold(t *testing.T) {
	read := gridOf("OS,Net;mac,on;win,off")
	read.MarkOrigins()
	edited := gridOf("Link,System,Notes;up,bsd,;on,aix,;down,linux,")
	edited.RowOrigins = []model.Origin{read.RowOrigin(1), 0, read.RowOrigin(0)}
	edited.ColumnOrigins = []model.Origin{read.ColumnOrigin(1), read.ColumnOrigin(0)}
	if rows, columns := edited.Trace(read); !slices.Equal(rows, []int{1, -1, 0}) || !slices.Equal(columns, []int{1, 0, -1}) {
		t.Errorf("rows %v, columns %v", rows, columns)
	}
}

func TestTraceWithoutOrigins(t *testing.T) {
	for _, c := range []struct {
		name, read, edited string
		rows, columns      []int
	}{
		{"by ID", "ID,OS;T1,mac;T2,win", "OS,id;bsd,T2;aix,T3", []int{1, -1}, []int{1, 0}},
		{"by cells", "OS,Net;mac,on;win,on;win,on", "OS,Net,Notes;win,on,a;win,on,b;win,on,c", []int{1, 2, -1}, []int{0, 1, -1}},
		{"edited in place", "OS,Result;mac,;win,", "OS,Result;mac,pass;win,", []int{0, 1}, []int{0, 1}},
		{"renamed column", "ID,OS;T1,mac;T2,win", "ID,System;T2,win;T1,mac", []int{1, 0}, []int{0, 1}},
	} {
		read := gridOf(c.read)
		read.MarkOrigins()
		if rows, columns := gridOf(c.edited).Trace(read); !slices.Equal(rows, c.rows) || !slices.Equal(columns, c.columns) {
			t.Errorf("%s: rows %v, columns %v", c.name, rows, columns)
		}
	}
}
