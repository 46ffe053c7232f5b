package html_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/ui/report/html"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// subjectAt reads a model, and generates its suite unless rows are given.
func subjectAt(t testing.TB, strength model.Strength, text string, rows ...model.Row) html.Subject {
	t.Helper()
	source := pict.Parse(text, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	problem := must(engine.Compile(t.Context(), source.Model, strength))
	if rows == nil {
		rows = must(problem.Generate(t.Context(), engine.Options{Effort: engine.Quick})).Rows
	}
	return html.Subject{ModelName: "<i>test</i>", Source: source, Problem: problem, Suite: suite.Of(source.Model, rows)}
}

func openSuite(t testing.TB, text string, rows ...model.Row) tab {
	t.Helper()
	return open(t, must(html.Suite(t.Context(), subjectAt(t, 2, text, rows...))))
}

// plainModel has some factors, each with the values v1, v2 and so on.
func plainModel(factors, values int) string {
	var text strings.Builder
	for f := range factors {
		fmt.Fprintf(&text, "Factor number %d: v1", f+1)
		for v := 2; v <= values; v++ {
			fmt.Fprintf(&text, ", v%d", v)
		}
		text.WriteString("\n")
	}
	return text.String()
}

const browsers = "Browser: Chrome, Firefox\nLocale: ru, en\nRole: viewer, editor\n"

var fourRows = []model.Row{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}

func TestAClickRemovesARowAndMarkupStaysText(t *testing.T) {
	const markup = `</script><img src=x onerror=alert(1)>`
	b := openSuite(t, "# "+markup+"\n"+strings.NewReplacer("Firefox", markup, "Role", "<b>Role</b>").Replace(browsers), fourRows...)
	b.expect(`return text("#row-count small, #pair-count b")`, "the minimum", "12/12")
	b.click(`line(3).cells[2]`)
	b.expect(`return text("#row-count small, #pair-count b, #pair-count small")`, "1 removed", "9/12", "75%: 3 missing, 0 impossible")
	b.expect(
		`return text("#missing li")`,
		"✗ "+markup+" + en was in row 4",
		"✗ "+markup+" + viewer was in row 4",
		"✗ en + viewer was in row 4",
	)
	b.expect(
		`return [text("#audit tbody tr:first-child td"), text("#audit .missing").length]`,
		"Chrome + ru",
		"○ only once",
		"row 1",
		"3",
	)
	b.click(`$("#banner button")`)
	b.expect(`return text("#pair-count b, img, h1 i, th b")`, "12/12")
}

func TestThePageCountsAsTheEngineDoes(t *testing.T) {
	const rules = "A: a, b, c, ~x\n$R: ok, no\nB: 1, 2, 3\nC: p, q, ~y\nD: u, v\n" +
		`IF [A] = "a" THEN [B] <> 2; IF [B] = 3 AND [D] = "v" THEN [C] = "y"; IF [B] = 1 THEN [$R] = "ok";`
	const grouped = "A: a, b\nB: 1, 2, 3\nC: p, q\nD: u, v\n{A, B, C} @ 3\n"
	for _, c := range []struct {
		text     string
		strength model.Strength
	}{{rules, 1}, {rules, 2}, {rules, 3}, {grouped, 2}, {browsers, model.Exhaustive}, {"A: a, b\n", 2}} {
		subject := subjectAt(t, c.strength, c.text)
		rows := subject.Suite.Values()
		rows = append(rows, rows[0], slices.Concat(model.Row{model.Any}, rows[1][1:]))
		subject.Suite = suite.Of(subject.Problem.Model, rows)
		pairs := must(subject.Problem.At(t.Context(), 2))
		var want []string
		for removed := range rows {
			asked, ofPairs := must(subject.Problem.Audit(t.Context(), rows[removed+1:])), must(pairs.Audit(t.Context(), rows[removed+1:]))
			want = append(want, fmt.Sprintf("%s: %d missing, %d impossible", asked.Tally().Percent(), asked.Missing, asked.Impossible),
				fmt.Sprintf("%d/%d", ofPairs.Covered, ofPairs.Reachable()))
			var missing []string
			for tuple := range asked.Tuples(engine.Missing, 0) {
				missing = append(missing, subject.Problem.Model.Brief(tuple))
			}
			slices.Sort(missing)
			want = append(want, strings.Join(missing, ";"), strings.Trim(fmt.Sprint(asked.OnlyHere), "[]"))
		}
		open(t, must(html.Suite(t.Context(), subject))).expect(`return lines.map((_, i) => {
			line(i).click();
			$$(".more button").forEach((more) => more.click());
			return [text(".figure small")[1], text("#pair-count b"),
				$$("#missing li").map((item) => item.childNodes[1].data).sort().join(";"), text(".count").slice(i + 1).join(" ")];
		})`, want...)
	}
}

func TestRemovingARowThatOnlyATripleNeedsTurnsThePageRed(t *testing.T) {
	b := open(t, must(html.Suite(t.Context(), subjectAt(t, 3, browsers))))
	b.click(`line(0)`)
	b.expect(
		`return text(".figure.bad b, .figure.good b, #missing-count, #banner b")`,
		"7/8",
		"Without row 1: triples 7/8.",
		"1 triple missing",
	)
}

func TestTheCurveIsReadAtAnyRowAndFollowsTheRowsThatAreLeft(t *testing.T) {
	b := openSuite(t, browsers, fourRows...)
	const reading = `return text("figcaption")[0].split(". The same")[0]`
	b.run(`$("figure input").focus()`)
	b.press(kb.Home + kb.ArrowRight)
	b.expect(reading, "After 2 rows: 50%, or 6 of 12 pairs")
	b.click(`line(0)`)
	b.run(`$("figure input").focus()`)
	b.press(kb.End)
	b.expect(reading, "After 3 rows (up to row 4): 75%, or 9 of 12 pairs")
	b.expect(`return [$("polyline.designed").points.length, text("#triples-figure b")]`, "4", "3/8")
}

func TestTheMapIsAStaircaseWithLevelLabels(t *testing.T) {
	b := openSuite(t, "Vote: 👍, 👎\n言語: 日本語, 中文\nPlan: a very long name of a value, free\nIF [Vote] = \"👎\" THEN [Plan] = \"free\";\n",
		model.Row{0, 0, 0}, model.Row{0, 1, 0}, model.Row{1, 0, 1}, model.Row{0, 1, 1})
	b.expect(
		`return $$("#map text").map((label) => label.firstChild.data)`,
		"👍",
		"👎",
		"日本語",
		"中文",
		"a very long name of a value",
		"free",
	)
	b.expect(`return $$("#map text").filter((label) => {
		const {a, b, d} = label.getScreenCTM();
		return a <= 0 || b !== 0 || d <= 0 || label.getBoundingClientRect().right > $("#map svg").getBoundingClientRect().right;
	})`)
	b.expect(
		`return ["several", "once", "missing", "impossible"].map((state) => $("#map ." + state).getAttribute("d").split("M").length - 1)`,
		"2",
		"8",
		"1",
		"1",
	)
	b.run(`$("#map svg").focus()`)
	b.press(kb.ArrowDown + kb.ArrowRight)
	b.expect(`return text("#map-cell")`, "✗ Vote=👎 + 中文: missing")
}

func TestAMapOfManyValuesShowsFactors(t *testing.T) {
	b := openSuite(t, plainModel(12, 12), make(model.Row, 12))
	b.run(`$("#map svg").focus()`)
	b.press(kb.ArrowDown + kb.Enter)
	b.expect(`return [text("#map-cell"), $$("#audit tbody tr").length, text("#audit td")[0]]`,
		"Factor number 1 × Factor number 3: 143 pairs missing", "144", "Factor number 1=v1 + Factor number 3=v1")
}

func TestLongListsOpenToTheirEnd(t *testing.T) {
	b := openSuite(t, plainModel(2, 20)+"[Factor number 1] <= [Factor number 2];\n", model.Row{0, 0})
	b.click(`$("#missing button")`)
	b.expect(`return [$$("#missing li").length, $$("#impossible b").filter((name) => name.checkVisibility()).length]`, "209", "190")
}

func TestReasonsLeadToNumberedLinesAndRulesThatAreOffAreNoNotes(t *testing.T) {
	b := openSuite(t, "# For release 4\n"+browsers+"# [off] IF [Locale] = \"ru\"\n# [off] THEN [Role] = \"editor\";\n"+
		"IF [Browser] = \"Firefox\" THEN [Role] = \"viewer\";\n")
	b.expect(`return [text("#notes li"), text("#off-rules li").map((rule) => rule.slice(0, 11))]`, "For release 4", "IF [Locale]")
	b.click(`$("#impossible a")`)
	b.expect(`return [text(":target"), getComputedStyle($(":target"), "::before").content, inView($(":target"))]`,
		`IF [Browser] = "Firefox" THEN [Role] = "viewer";`, `"7"`, "true")
}

func TestTheFiguresAreThoseOfTheSummary(t *testing.T) {
	subject := subjectAt(t, 2, plainModel(70, 2))
	summary := must(must(subject.Problem.Audit(t.Context(), subject.Suite.Values())).Summary(t.Context(), nil))
	page := string(must(html.Suite(t.Context(), subject)))
	for _, want := range []string{summary.Headline(), summary.Standing(), summary.Bound.Argument(subject.Problem.Model).Claim} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestHeadingsAreNoTestsAndResultsAreCounted(t *testing.T) {
	subject := subjectAt(t, 2, "A: a, b\nB: x, y\n")
	subject.Suite = suite.Read(subject.Problem.Model, &model.Table{Header: []string{"ID", "A", "B", "Status"}, Rows: [][]string{
		{"Smoke tests", "", "", ""}, {"T1", "a", "x", "pass"}, {"T2", "a", "y", "fail"}, {"T3", "b", "z", ""},
	}})
	b := open(t, must(html.Suite(t.Context(), subject)))
	b.click(`line(0)`)
	b.expect(`return [text("#row-count b, #pair-count b, #results b, #results small"), $$("#suite input").length]`,
		"3", "2/4", "1", "1 passed, 1 not run", "3")
	b.expect(`return text("#results span, .failed th, #invalid li")`, "failed", "T2", "T3 has a value that B lacks")
}

func TestSelectingTextRemovesNoRow(t *testing.T) {
	b := openSuite(t, browsers, fourRows...)
	const state = `return [getSelection().isCollapsed, $$(".removed").length]`
	for _, to := range []string{`line(0).cells[3]`, `line(2).cells[2]`} {
		b.run(`getSelection().empty()`)
		b.drag(`line(0).cells[1]`, to)
		b.expect(state, "false", "0")
	}
	b.run(`getSelection().empty()`)
	x, y := b.centre(`line(1).cells[1]`)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.expect(state, "false", "0")
}

func TestTheKeyboardRemovesRowsAndNothingHidesThem(t *testing.T) {
	b := openSuite(t, plainModel(2, 5))
	b.run(`$("#suite input").focus()`)
	top := b.run(`return $("#suite").getBoundingClientRect().top + scrollY`)
	b.press(" ")
	b.expect(`return $("#suite").getBoundingClientRect().top + scrollY`, top...)
	for row := 2; row <= 25; row++ {
		b.press(kb.Tab + " ")
		b.expect(`const box = document.activeElement; return [box.type, box.ariaLabel, box.checked, inView(box)]`,
			"checkbox", fmt.Sprintf("Keep row %d in the suite", row), "false", "true")
	}
}

func TestASuiteFitsAPhoneAndPaper(t *testing.T) {
	long := strings.Repeat("unbroken", 30)
	for _, text := range []string{plainModel(30, 2), "# " + long + "\nURL: " + long + "\n" + plainModel(8, 3)} {
		openSuite(t, text).checkLayouts()
	}
}

func realPage(t testing.TB, name string) []byte {
	text := must(os.ReadFile(modeltest.Shared(t, "corpus/real/"+name+".pict")))
	return must(html.Suite(t.Context(), subjectAt(t, 2, string(text))))
}

// largest are the real models with the most pairs, the most rows and the most impossible pairs.
var largest = []string{"gcc", "insurance", "processorcomm2"}

func TestLargeReportsStaySmall(t *testing.T) {
	for _, name := range largest {
		if page := realPage(t, name); len(page) > 2<<20 || !strings.Contains(string(page), " 0 missing") {
			t.Errorf("%s: %s", name, humanize.Bytes(uint64(len(page))))
		}
	}
}

// BenchmarkClick reports the slowest of ten clicks, layout included.
func BenchmarkClick(b *testing.B) {
	for _, name := range largest {
		b.Run(name, func(b *testing.B) {
			page := realPage(b, name)
			for b.Loop() {
				slowest := open(b, page).run(`document.body.offsetHeight;
					return Math.max(...lines.slice(0, 10).map((row) => {
						const start = performance.now();
						row.click();
						document.body.offsetHeight;
						return performance.now() - start;
					}));`)
				b.ReportMetric(must(strconv.ParseFloat(slowest[0], 64)), "ms/click")
			}
			b.ReportMetric(float64(len(page))/1000, "kB")
		})
	}
}
