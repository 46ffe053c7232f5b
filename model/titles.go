package model

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// TitleKind is what a column's title suggests that it holds. Package suite
// decides, since it also looks at the model and at the cells.
type TitleKind int

// The kinds of title.
const (
	// PlainTitle suggests nothing, so the column may be a factor's.
	PlainTitle TitleKind = iota
	IDTitle
	ExpectedTitle
	ResultTitle
	// StatusTitle, as "Status" or "Outcome", may head results, or a factor.
	StatusTitle
	// ActualTitle may head results, or the answers that a program gave.
	ActualTitle
	PinnedTitle
	NoteTitle
)

// titleKinds has titles as titleWords gives them.
var titleKinds = func() map[string]TitleKind {
	kinds := map[string]TitleKind{}
	for _, of := range []string{"", "test", "run", "execution", "qa", "last", "final", "overall"} {
		for _, word := range []string{"result", "results", "status", "outcome", "verdict"} {
			kinds[of+word] = StatusTitle
		}
	}
	for kind, titles := range map[TitleKind]string{
		IDTitle:     "id testid caseid testcaseid tcid # no nr testno test# 编号 番号",
		ResultTitle: "result",
		StatusTitle: "pass/fail passed ergebnis testergebnis resultado estado résultat statut результат статус " +
			"结果 测试结果 状态 結果 テスト結果 判定 合否",
		ActualTitle: "actual actualresult actualresults actualoutcome actualoutput actualbehavior actualbehaviour " +
			"istergebnis tatsächlichesergebnis resultadoreal resultadoobtenido résultatobtenu фактическийрезультат 实际结果 実際の結果",
		ExpectedTitle: "soll sollergebnis sollwert 予想結果 想定結果",
		PinnedTitle:   "pinned",
		NoteTitle: "note notes comment comments remark remarks testcase description " +
			"ticket tickets jira bugid defect defectid issuekey tester testedby executedby teststeps requirementid " +
			"bemerkung kommentar notas comentario comentarios примечание комментарий 备注 備考",
	} {
		for title := range strings.FieldsSeq(titles) {
			kinds[title] = kind
		}
	}
	return kinds
}()

// "Expected" comes before its noun in some languages, and after it in others.
var (
	expectedStarts = []string{"expected", "erwartet", "verwacht", "oczekiwan", "ожидаем", "очікуван", "预期", "預期", "期望", "期待",
		"기대", "예상결과"}
	expectedEnds = []string{"esperado", "esperados", "esperada", "attendu", "attendue", "attendus", "atteso"}
)

// KindOfTitle reads a column's title in any letter case and spacing, in several languages.
func KindOfTitle(title string) TitleKind {
	words := titleWords(title)
	if kind, known := titleKinds[words]; known {
		return kind
	}
	if slices.ContainsFunc(expectedStarts, func(start string) bool { return strings.HasPrefix(words, start) }) ||
		slices.ContainsFunc(expectedEnds, func(end string) bool { return strings.HasSuffix(words, end) }) {
		return ExpectedTitle
	}
	return PlainTitle
}

func titleWords(title string) string {
	return strings.TrimRightFunc(strings.ToLower(Unspaced(norm.NFKC.String(title))), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(".:?", r)
	})
}

// AboutTheTest reports whether such a column surely says something about a test, and does not set it up.
func (k TitleKind) AboutTheTest() bool { return k != PlainTitle && k != StatusTitle }
