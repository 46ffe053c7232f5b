package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// forbidden lists, for each folder, the imports that would point the wrong way.
var forbidden = map[string][]string{
	"model/": {
		"pairlab/engine",
		"pairlab/ui",
		"pairlab/samples",
		"github.com/charmbracelet/bubble",
		"github.com/charmbracelet/lipgloss",
	},
	"engine/":      {"pairlab/ui", "pairlab/samples", "github.com/charmbracelet/", "github.com/spf13/cobra"},
	"samples/":     {"pairlab/ui"},
	"ui/document/": {"pairlab/ui/workbench", "pairlab/ui/widget", "pairlab/ui/cli", "github.com/charmbracelet/bubble"},
	"ui/widget/":   {"pairlab/engine", "pairlab/ui/document", "pairlab/ui/workbench", "pairlab/ui/cli"},
}

func TestImportsPointOneWay(t *testing.T) {
	checked := map[string]bool{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for folder, prefixes := range forbidden {
			if !strings.HasPrefix(filepath.ToSlash(path), folder) {
				continue
			}
			checked[folder] = true
			for _, spec := range source.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				for _, prefix := range prefixes {
					if strings.HasPrefix(imported, prefix) {
						t.Errorf("%s imports %s", path, imported)
					}
				}
			}
		}
		return nil
	})
	if err != nil || len(checked) != len(forbidden) {
		t.Errorf("checked only %v: %v", checked, err)
	}
}
