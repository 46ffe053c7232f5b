package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pairlab/model/modeltest"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	localLink    = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
)

func manualPages(t *testing.T) []string {
	root := modeltest.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	return append(pages, filepath.Join(root, "README.md"))
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestManualCommands runs each console block of the manual beside a copy of the
// samples, and compares what is printed. In a page, "..." stands for any text.
func TestManualCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands need sh")
	}
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "samples"),
				os.DirFS(filepath.Join(modeltest.Root(t), "samples"))); err != nil {
				t.Fatal(err)
			}
			playKeys(t, readPage(t, page), dir)
			for _, block := range consoleBlock.FindAllStringSubmatch(readPage(t, page), -1) {
				for _, exchange := range prompt.Split(block[1], -1)[1:] {
					line, shown, _ := strings.Cut(strings.ReplaceAll(exchange, "\\\n", " "), "\n")
					cmd := exec.Command("sh", "-c", line)
					cmd.Dir = dir
					printed, _ := cmd.CombinedOutput()
					if !shows(shown, string(printed)) {
						t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", line, printed, shown)
					}
				}
			}
		})
	}
}

// shows compares texts word by word, since a page may align what a command separates by tabs.
func shows(shown, printed string) bool {
	parts := strings.Split(shown, "...")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(strings.Join(strings.Fields(part), " "))
	}
	return regexp.MustCompile("^" + strings.Join(parts, ".*") + "$").MatchString(strings.Join(strings.Fields(printed), " "))
}

func TestManualLinks(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(readPage(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", filepath.Base(page), link[1])
			}
		}
	}
}
