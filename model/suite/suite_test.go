package suite_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

var shop = pict.Parse("Pay: card | visa, cash, ~none\nSize: 1, 2\n", pict.Options{}).Model

// grid makes a table of lines with commas between the cells.
func grid(lines ...string) *model.Table {
	t := &model.Table{Header: strings.Split(lines[0], ",")}
	for _, line := range lines[1:] {
		t.Rows = append(t.Rows, strings.Split(line, ","))
	}
	return t
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestTheColumnOfResultsIsKnownByItsTitleAndItsCells(t *testing.T) {
	for _, c := range []struct {
		titles, first, second string
		// want is the first row's result.
		want string
	}{
		{"Result", "42", "", "42"},
		{"Status", "Passed", "No Run", "Passed"},
		{"test_result", "FAIL", "ask Ann", "FAIL"},
		{"Outcome", "✓", "✗", "✓"},
		{"Статус", "пройден", "", "пройден"},
		{"Actual", "true", "false", "true"},
		{"Status", "todo", "", "todo"},
		{"Status", "Draft", "Approved", ""},
		{"Outcome", "success", "error", ""},
		{"Build 12", "pass", "fail", ""},
		{"Actual", "saved once", "pass", ""},
		{"Expected,Actual", "false,false", "true,false", ""},
		{"Result,Status", "42,pass", "7,fail", "pass"},
		{"Result,Notes,Result", "pass,,fail", "pass,,", "fail"},
		{"Result,Result", "pass,", "fail,", ""},
		{"Status,Actual", ",ok", ",ng", "ok"},
	} {
		s := suite.Read(shop, grid("Pay,Size,"+c.titles, "card,1,"+c.first, "cash,2,"+c.second))
		equal(t, c.titles+" over "+c.first, s.Rows[0].Result, c.want)
	}
}

func TestExpectedResultsAreNoFactorInAnyLanguage(t *testing.T) {
	for _, title := range []string{
		"Expected Output", "Expected outcome", "expected_result", "Ожидаемый результат", "预期结果", "期望结果",
		"期待結果", "期待される結果", "Resultado esperado", "Salida esperada", "Erwartetes Ergebnis", "Soll-Ergebnis", "Résultat attendu",
	} {
		table := grid("Role,"+title, "admin,shown", "guest,refused")
		m, err := suite.Infer(table)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, title, m.FactorNames(), []string{"Role"})
		equal(t, title, suite.Read(m, table).Rows[1].Expected, "refused")
	}
}

func TestInferLeavesOutWhatIsNoFactor(t *testing.T) {
	for want, table := range map[string]*model.Table{
		"OS: mac win;":                 grid("TC,OS,Expected", "C1,mac,a", "C2,Mac ,b", "C3,win,c"),
		"Cores: 1 2 3;OS: mac win;":    grid("Cores,OS", "1,mac", "2,win", "3,"),
		"OS: mac win;Status: new old;": grid("OS,Status,Outcome", "mac,new,pass", "win,old,fail"),
		"Check: pass fail;":            grid("Check,Ticket,Build 12", "pass,J-1,fail", "fail,J-2,pass"),
		"OS: mac;Sign: + *;":           grid("OS,Sign", "mac,+", "*,*"),
		"OS: mac win;Net: on off;": grid("OS,Title,Net",
			"mac,a,on", "mac,b,off", "win,c,on", "win,d,off", "mac,e,on", "mac,f,off", "win,g,on", "win,h,off"),
	} {
		m, err := suite.Infer(table)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, f := range m.Factors {
			got += f.Name + ": " + strings.Join(f.ValueNames(), " ") + ";"
		}
		equal(t, "factors", got, want)
	}
}

func TestInferNoticesAMissingHeader(t *testing.T) {
	for _, table := range []*model.Table{
		grid("red,small,matt", "red,large,gloss", "blue,small,gloss", "blue,large,matt"),
		grid("T1,red,small", "T2,red,large", "T3,blue,small"),
		grid("no,yes,no", "yes,yes,yes", "no,no,no"),
	} {
		if _, err := suite.Infer(table); err == nil || !strings.Contains(err.Error(), "header seems to be missing") {
			t.Errorf("%v: %v", table.Header, err)
		}
	}
}

func TestFillingAndAddingKeepTextAndGoOnWithIDs(t *testing.T) {
	s := suite.Read(shop, grid("ID,Pay,Status", "Smoke,,", "TC-09,CARD,OK: quick", "TC-02,crad,"))
	equal(t, "names and size", []any{s.Names(), s.Size()}, []any{[]string{"Smoke", "TC-09", "TC-02"}, 2})
	next := s.WithRow(1, s.Completed(s.Rows[1], model.Row{0, 1})).Append([]model.Row{{2, 0}})
	equal(t, "table", next.Table(),
		grid("ID,Pay,Status,Size", "Smoke,,,", "TC-09,CARD,retest (was OK: quick),2", "TC-02,crad,,", "TC-10,~none,,1"))
	equal(t, "to retest", next.Count(suite.Row.AwaitsRetest), 1)
	next = next.WithResults(map[int]model.Outcome{1: model.Failed, 3: model.Passed})
	equal(t, "results", next.Table().Cells(2), []string{"", "NG (was OK: quick)", "", "OK"})
}

func TestRowsAndColumnsKeepTheirOrigins(t *testing.T) {
	table := grid("ID,Pay,Size", "T1,card,1", "T2,cash,2")
	table.MarkOrigins()
	table.Remarked = []bool{false, true}
	s := suite.Read(shop, table)
	renamed := pict.Parse("Means: card, cash\nSize: 1, 2\n", pict.Options{}).Model
	saved := s.FollowName(shop, renamed, 0).Rebind(renamed, true).Replace([]model.Row{{1, 0}}).Table()
	equal(t, "rows", saved.Grid(), grid("ID,Means,Size", "T2,cash,2", "T3,cash,1").Grid())
	equal(t, "origins", [][]model.Origin{saved.RowOrigins, saved.ColumnOrigins},
		[][]model.Origin{{table.RowOrigins[1], 0}, table.ColumnOrigins})
}

func TestRenamesHappenAtOnceAndMayHoldTheirOwnSigns(t *testing.T) {
	m := pict.Parse("Time: 9:00, a=b\nSide: left, right\n", pict.Options{}).Model
	var renames []suite.Rename
	for _, text := range []string{"When=Time", "Time:8:00=9:00", "Time:x=a=b", "Side:left=right", "side:right=LEFT",
		"Side:up=left"} {
		rename, err := suite.ParseRename(m, text)
		if err != nil {
			t.Fatal(text, err)
		}
		renames = append(renames, rename)
	}
	renamed, unused := suite.Renamed(m, grid("When,Side", "8:00,Left", "x,right"), renames)
	equal(t, "table", renamed, grid("Time,Side", "9:00,right", "a=b,left"))
	equal(t, "unused", unused, renames[5:])
	for text, want := range map[string]string{"Side": "write Factor:Old=New", "Side:up=rihgt": `nearest is "right"`,
		"Sied:a=left": `no factor "Sied"`} {
		if _, err := suite.ParseRename(m, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// FuzzReadKeepsEveryCell also reads whatever model the table gives.
func FuzzReadKeepsEveryCell(f *testing.F) {
	f.Add("ID,Pay,Status", "T1,card,pass", "Pay:x=card")
	f.Add("Result,Result,#", "a,,9", "=:")
	f.Fuzz(func(t *testing.T, header, row, rename string) {
		table := grid(header, row)
		if len(table.Rows[0]) != len(table.Header) {
			t.Skip()
		}
		m, err := suite.Infer(table)
		if err != nil {
			m = shop
		}
		equal(t, "table", suite.Read(m, table).Table(), table)
		if parsed, err := suite.ParseRename(m, rename); err == nil {
			renamed, _ := suite.Renamed(m, table, []suite.Rename{parsed})
			equal(t, "width", len(renamed.Rows[0]), len(table.Header))
		}
	})
}

func BenchmarkReadAndSave(b *testing.B) {
	table := grid("ID,Pay,Size,Result,Notes")
	for i := range 100_000 {
		table.Rows = append(table.Rows, []string{"T" + strconv.Itoa(i), "card", "1", "pass", ""})
	}
	for b.Loop() {
		suite.Read(shop, table).Append([]model.Row{{1, 1}}).Table()
	}
}
