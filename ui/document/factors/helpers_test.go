package factors

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/samples"
)

// The factors of the browsers sample.
const (
	browser model.FactorID = iota
	locale
	userRole
)

const browsersText = "Browser: Chrome, Firefox\nLocale: ru, en\nRole: viewer, editor\n"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// browsers opens the sample with its suite, PW1 to PW4.
func browsers(t *testing.T) *Document {
	t.Helper()
	d, err := OpenFS(samples.FS, []string{"models/browsers.pict", "models/browsers.tsv"}, "")
	must(t, err)
	settle(t, d)
	return d
}

func live(t *testing.T, text string) *Document {
	d := FromText("test.pict", text, nil)
	settle(t, d)
	return d
}

func apply(t *testing.T, d *Document, e Edit) {
	t.Helper()
	must(t, d.Apply(e))
	settle(t, d)
}

func wantCovered(t *testing.T, d *Document, strength model.Strength, covered, reachable int64) {
	t.Helper()
	settle(t, d)
	c := d.Coverage(strength)
	if c == nil || !c.Current {
		t.Fatalf("no current coverage at strength %d: %+v", strength, c)
	}
	equal(t, "covered and reachable", []int64{c.Covered, c.Reachable()}, []int64{covered, reachable})
}

// lines spells the suite as it is saved, with "|" between cells.
func lines(d *Document) []string {
	all := []string{strings.Join(d.Table().Header, "|")}
	for _, cells := range d.Table().Rows {
		all = append(all, strings.Join(cells, "|"))
	}
	return all
}

func write(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func open(t *testing.T, paths ...string) *Document {
	t.Helper()
	d, err := Open(paths, "")
	must(t, err)
	settle(t, d)
	return d
}

func settle(t testing.TB, d *Document) {
	t.Helper()
	must(t, d.Settle(t.Context()))
}
