package html_test

import (
	"context"
	"encoding/json"
	"fmt"
	entities "html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
	"pairlab/ui/report/html"
)

// subjectOf reads a model, and generates its suite unless rows are given.
func subjectOf(t testing.TB, text string, rows ...model.Row) html.Subject {
	t.Helper()
	source := pict.Parse(text, pict.Options{})
	if err := source.Diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	problem, err := engine.Compile(t.Context(), source.Model, 2)
	if err != nil {
		t.Fatal(err)
	}
	if rows == nil {
		suite, err := problem.Generate(t.Context(), engine.Options{Effort: engine.Quick})
		if err != nil {
			t.Fatal(err)
		}
		rows = suite.Rows
	}
	return html.Subject{ModelName: "<i>test</i>", Source: source, Problem: problem, Suite: source.Model.Bind(source.Model.Table(rows))}
}

func pageOf(t testing.TB, subject html.Subject) []byte {
	t.Helper()
	page, err := html.Suite(t.Context(), subject)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// inBrowser opens a page in headless Chromium and returns the value of a script's function body.
func inBrowser[T any](t testing.TB, page []byte, script string) (result T) {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "page.html")
	probe := `<script>{const text = (s) => [...document.querySelectorAll(s)].map((e) => e.textContent.trim());
		const line = (i) => document.querySelector("#suite tbody").rows[i];
		document.title = JSON.stringify((() => {` + script + `})());}</script>`
	if err := os.WriteFile(path, append(page, probe...), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + dir, "--dump-dom", "file://" + path,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, browser, args...).Output()
	title := regexp.MustCompile(`(?s)<title>(.*?)</title>`).FindSubmatch(dom)
	if err != nil || title == nil {
		t.Fatalf("chromium: %v", err)
	}
	if err := json.Unmarshal([]byte(entities.UnescapeString(string(title[1]))), &result); err != nil {
		t.Fatalf("the page's script failed; its title is %s", title[1])
	}
	return result
}

func TestAClickRemovesARowAndMarkupStaysText(t *testing.T) {
	const hostile = `</script><img src=x onerror=alert(1)>`
	subject := subjectOf(t, "# "+hostile+"\nBrowser: Chrome, "+hostile+"\nLocale: ru, en\n<b>Role</b>: viewer, editor\n",
		model.Row{0, 0, 0}, model.Row{0, 1, 1}, model.Row{1, 0, 1}, model.Row{1, 1, 0})
	got := inBrowser[[][]string](t, pageOf(t, subject), `
		const before = text("#pair-count b");
		line(3).click();
		const seen = [before, text("#pair-count b"), text("#missing li"), text("#map .missing"), text("#audit tbody tr:first-child td"), text("#audit .missing"), text("#suite .count")];
		document.querySelector("#banner button").click();
		return [...seen, text("#pair-count b"), text("img, h1 i, th b")];`)
	want := [][]string{
		{"12/12"}, {"9/12"},
		{"✗ " + hostile + " + en was in row 4", "✗ " + hostile + " + viewer was in row 4", "✗ en + viewer was in row 4"},
		{"✗", "✗", "✗"}, {"Chrome + ru", "● covered", "row 1"},
		{"✗ missing", "✗ missing", "✗ missing"}, {"3", "3", "3", "removed"}, {"12/12"}, {},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyHereFollowsTheRowsThatAreLeft(t *testing.T) {
	subject := subjectOf(t, "A: a, b\nB: x, y\n", model.Row{0, 0}, model.Row{0, 0}, model.Row{1, 1})
	got := inBrowser[[]string](t, pageOf(t, subject), `const before = text("#suite .count"); line(0).click(); return [...before, ...text("#suite .count")];`)
	if want := []string{"0", "0", "1", "removed", "1", "1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePageCountsAsTheEngineDoes(t *testing.T) {
	subject := subjectOf(t, "A: a, b, c, ~x\n$R: ok, no\nB: 1, 2, 3\nC: p, q, ~y\nD: u, v\n"+
		`IF [A] = "a" THEN [B] <> 2; IF [B] = 3 AND [D] = "v" THEN [C] = "y"; IF [B] = 1 THEN [$R] = "ok";`)
	rows := subject.Suite.Rows
	var want []string
	for removed := range rows {
		pairs, _ := subject.Problem.At(t.Context(), 2)
		audit, err := pairs.Audit(t.Context(), rows[removed+1:])
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, fmt.Sprintf("%d missing, %d impossible", audit.Missing, audit.Impossible))
	}
	got := inBrowser[[]string](t, pageOf(t, subject), `return data.rows.flatMap((_, i) => { line(i).click(); return text("#pair-count small"); });`)
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func realSubject(t testing.TB, name string) html.Subject {
	text, err := os.ReadFile(modeltest.Shared(t, "corpus/real/"+name+".pict"))
	if err != nil {
		t.Fatal(err)
	}
	return subjectOf(t, string(text))
}

// largest are the real models with the most pairs, the most rows and the most impossible pairs.
var largest = []string{"gcc", "insurance", "processorcomm2"}

func TestLargeReportsStaySmall(t *testing.T) {
	for _, name := range largest {
		if page := pageOf(t, realSubject(t, name)); len(page) > 2<<20 || !strings.Contains(string(page), "0 missing") {
			t.Errorf("%s: %d bytes", name, len(page))
		}
	}
}

// BenchmarkClick reports the slowest of ten clicks, layout included.
func BenchmarkClick(b *testing.B) {
	for _, name := range largest {
		b.Run(name, func(b *testing.B) {
			page := pageOf(b, realSubject(b, name))
			for b.Loop() {
				b.ReportMetric(slices.Max(inBrowser[[]float64](b, page, `document.body.offsetHeight;
					return data.rows.slice(0, 10).map((_, i) => {
						const start = performance.now();
						line(i).click();
						document.body.offsetHeight;
						return performance.now() - start;
					});`)), "ms/click")
			}
			b.ReportMetric(float64(len(page))/1000, "kB")
		})
	}
}
