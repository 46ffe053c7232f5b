package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing/fstest"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/pict"
	"pairlab/model/table"
	"pairlab/samples"
)

const (
	extension = ".lesson"
	// maxSize is some hundred times a long lesson. A large model belongs in a file beside it.
	maxSize = 256 << 10
)

// fileMarker starts a file inside a lesson, as in "-- shop.pict --".
var fileMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^--[ \t]+(\S.*?)[ \t]+--[ \t]*(?:\n|\z)`)
})

// Folder reads a file that lies beside a lesson.
type Folder func(name string) ([]byte, error)

// folderAt gives text files as UTF-8, which the files inside a lesson and the samples are too.
func folderAt(dir string, encoding file.Encoding) Folder {
	return func(name string) ([]byte, error) {
		f, err := os.DirFS(dir).Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		data, err := file.ReadAll(name, f)
		if format, _ := table.FormatOf(name); err != nil || encoding == "" || format == table.XLSX {
			return data, err
		}
		text, err := file.Decode(data, encoding)
		return []byte(text.Content), err
	}
}

// Parse reads a lesson. A file that it opens is looked for inside it, then in
// beside, which may be nil, then among the samples. Faults are model.Diagnostics.
func Parse(name, text string, beside Folder) (*Lesson, error) {
	if len(text) > maxSize {
		return nil, model.Diagnostic{File: name, Problem: fmt.Sprintf("a lesson may have at most %d KB", maxSize>>10),
			Remedy: "keep large models and suites in files beside it"}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if fault, found := file.Invalid(text, file.NewLocator(text).Span(0, len(text))); found {
		return nil, model.Diagnostics{fault}.In(name)
	}
	files := fstest.MapFS{}
	for _, at := range slices.Backward(fileMarker().FindAllStringSubmatchIndex(text, -1)) {
		files[text[at[2]:at[3]]] = &fstest.MapFile{Data: []byte(strings.TrimRight(text[at[1]:], "\n") + "\n")}
		text = text[:at[0]]
	}
	l, faults := parseSteps(text)
	for _, step := range l.Steps {
		need := func(name string, line int) {
			if err := gather(files, name, beside); err != nil {
				faults = append(faults, faultAt(line, err.Error(),
					"put it beside the lesson, or at its end below a line -- "+name+" --; commas separate names"))
			}
		}
		for _, opened := range step.Open {
			need(opened, step.openLine)
		}
		if step.Check != "" {
			need(step.Check, step.checkLine)
			faults = append(faults, faultsOfCheck(files, step)...)
		}
	}
	slices.SortStableFunc(faults, func(a, b model.Diagnostic) int { return a.Span.Line - b.Span.Line })
	if err := faults.In(name).Err(); err != nil {
		return nil, err
	}
	l.File, l.Files = name, files
	return l, nil
}

// faultsOfCheck reports the first error of a step's right model. Read only in part, it would pass wrong answers.
func faultsOfCheck(files fstest.MapFS, step Step) model.Diagnostics {
	if right := files[step.Check]; right != nil {
		for _, d := range pict.Parse(string(right.Data), pict.Options{}).Diagnostics {
			if d.Severity == model.Error {
				return model.Diagnostics{
					faultAt(step.checkLine, fmt.Sprintf("line %d of %s: %s", d.Span.Line, step.Check, d.Problem), d.Remedy),
				}
			}
		}
	}
	return nil
}

// gather adds a file to those of the lesson, unless it is there.
func gather(files fstest.MapFS, name string, beside Folder) error {
	if !fs.ValidPath(name) {
		return fmt.Errorf("%q is not in the lesson's folder", name)
	}
	if files[name] != nil {
		return nil
	}
	data, err := []byte(nil), fs.ErrNotExist
	if beside != nil {
		data, err = beside(name)
	}
	if found, _ := fs.Glob(samples.FS, "*/"+name); errors.Is(err, fs.ErrNotExist) && len(found) == 1 {
		data, err = fs.ReadFile(samples.FS, found[0])
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no file %q", name)
	}
	if err == nil {
		files[name] = &fstest.MapFile{Data: data}
	}
	return err
}

// BuiltIn lists the lessons that ship with pairlab, and then the exercises. A file 02-audit.lesson is the second, named audit.
func BuiltIn() ([]*Lesson, error) {
	paths, err := fs.Glob(samples.FS, "lessons/*"+extension)
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, at := range paths {
		text, err := fs.ReadFile(samples.FS, at)
		if err != nil {
			return nil, err
		}
		l, err := Parse(at, string(text), nil)
		if err != nil {
			return nil, err
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path.Base(at), extension), "-")
		l.Trusted = true
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// Find gives the built-in lesson of a number or name, or else reads a file.
func Find(name string, encoding file.Encoding) (*Lesson, error) {
	lessons, err := BuiltIn()
	if err != nil {
		return nil, err
	}
	var names []string
	for i, l := range lessons {
		if strings.EqualFold(name, l.Name) || strings.TrimLeft(name, "0") == strconv.Itoa(i+1) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	l, err := readFile(name, encoding)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) == "" {
		return nil, fmt.Errorf("there is no lesson or file %q; give a number from 1 to %d, or one of: %s", name, len(names),
			strings.Join(names, ", "))
	}
	return l, err
}

func readFile(name string, encoding file.Encoding) (*Lesson, error) {
	text, err := file.ReadText(name, encoding)
	if err != nil {
		return nil, err
	}
	return Parse(name, text.Content, folderAt(filepath.Dir(name), encoding))
}
