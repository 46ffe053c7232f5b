package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestManPagesListEachOptionOnceWithItsArgument(t *testing.T) {
	folder := t.TempDir()
	if err := writeManPages(folder, "1.2.3"); err != nil {
		t.Fatal(err)
	}
	for name, parts := range map[string][]string{
		"pairlab.1": {".SH OPTIONS", "--version", "--encoding NAME", "pairlab 1.2.3"},
		"pairlab-generate.1": {".SH OPTIONS", "generate MODEL [flags]", "--effort AMOUNT", "--group-by FACTOR", "--encoding NAME",
			"--help"},
	} {
		page, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			if n := strings.Count(string(page), part); n != 1 {
				t.Errorf("%s has %q %d times:\n%s", name, part, n, page)
			}
		}
	}
}
