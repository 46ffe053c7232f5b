package html_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
)

// stopBrowser ends the browser, if a test has started it.
var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

// helpers are for the tests' scripts. They also note each error of a page's own.
const helpers = `window.errors = []; addEventListener("error", (e) => errors.push(e.message));
	window.text = (s) => [...document.querySelectorAll(s)].map((e) => e.textContent.trim());
	window.line = (i) => document.querySelector("#suite tbody").rows[i];
	window.inView = (e) => {
		const box = e.getBoundingClientRect(), at = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		return e.contains(at) || (e instanceof SVGElement && at?.closest("svg") === e.closest("svg"));
	};`

// startBrowser starts the one headless Chromium that all tests share. It can reach no host.
var startBrowser = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, endProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	stopBrowser = func() { closeTab(); endProcess() }
	if err := chromedp.Do(ctx); err != nil {
		return nil, err
	}
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: helpers})
	return ctx, err
})

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// tab is a report that is open in the browser.
type tab struct {
	testing.TB
	ctx context.Context
}

// open shows a page in a laptop's window. The test fails if the page's script throws.
func open(t testing.TB, report []byte) tab {
	t.Helper()
	if findChromium() == "" {
		t.Skip("Chromium is not on the PATH")
	}
	ctx, err := startBrowser()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(cancel)
	b := tab{t, ctx}
	path := filepath.Join(t.TempDir(), "page.html")
	b.check(os.WriteFile(path, report, 0o600))
	b.show("screen", 1200, 700)
	b.do(chromedp.Navigate("file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")))
	b.expect(`return errors`)
	t.Cleanup(func() { b.expect(`return errors`) })
	return b
}

func (b tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

func (b tab) show(medium string, width, height int64) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: medium})
	b.check(err)
	b.do(chromedp.EmulateViewport(width, height))
}

// print lays the page out as for A4 paper with margins of 15 mm.
func (b tab) print() {
	b.Helper()
	b.run(`dispatchEvent(new Event("beforeprint"))`)
	b.show("print", 680, 1000)
}

// run gives what the body of a function returns, as a flat list of texts.
func (b tab) run(body string) []string {
	b.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](`[(() => {`+body+`})() ?? []].flat(9).map(String)`))
	b.check(err)
	return texts
}

func (b tab) expect(body string, want ...string) {
	b.Helper()
	if got := b.run(body); len(got)+len(want) > 0 && !cmp.Equal(got, want) {
		b.Errorf("%s\n got %q\nwant %q", body, got, want)
	}
}

// centre scrolls to the element that an expression gives, and says where it is.
func (b tab) centre(element string) (x, y float64) {
	b.Helper()
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]float64](`{const e = `+element+`; e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2]}`))
	b.check(err)
	return at[0], at[1]
}

func (b tab) click(element string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.centre(element)))
}

func (b tab) drag(from, to string) {
	b.Helper()
	x, y := b.centre(from)
	toX, toY := b.centre(to)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// cutOff is a script that lists what reaches past the page's right edge.
const cutOff = `return $$("main *").filter((e) => !e.closest("svg *") && e.getBoundingClientRect().right > innerWidth + 1)
	.slice(0, 3).map((e) => e.outerHTML.slice(0, 80))`

// checkLayouts checks that a page fits a phone, and that paper holds all of it.
func (b tab) checkLayouts() {
	b.Helper()
	b.show("screen", 360, 640)
	b.expect(`return document.documentElement.scrollWidth <= innerWidth`, "true")
	const cells = `new Set($$("td, th").filter((e) => e.checkVisibility()).map((e) => e.textContent))`
	b.run(`window.onScreen = ` + cells)
	b.print()
	b.expect(cutOff)
	b.expect(`return [...onScreen.difference(` + cells + `)]`)
	b.expect(`return $$("main *").filter((e) => getComputedStyle(e).overflow === "auto" && e.checkVisibility()).length`, "0")
}
