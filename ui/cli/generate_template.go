package cli

import (
	"errors"
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
)

// readTemplate gives nil where none was asked for.
func (g *generation) readTemplate(columns []string) (*table.Template, error) {
	if g.template == "" {
		return nil, nil
	}
	if g.keep != "" && sameFile(g.keep, g.out.path) {
		return nil, fmt.Errorf("%s: the texts would replace the suite; pick another name for -o", g.keep)
	}
	text, name := g.template, "--template"
	if path, fromFile := strings.CutPrefix(text, "@"); fromFile && !strings.Contains(path, "{") {
		read, err := readText(g.cmd, path)
		if err = errors.Join(err, g.out.check(path)); err != nil {
			return nil, err
		}
		text, name = strings.TrimSuffix(strings.ReplaceAll(read.Content, "\r\n", "\n"), "\n"), displayName(path)
	}
	if invalid, found := file.Invalid(text, model.Span{End: len(text)}); found {
		return nil, inFile(invalid, name)
	}
	template, err := table.ParseTemplate(text, columns)
	return template, inFile(err, name)
}

// writeTexts gives one text a line or, in a table format, one a row.
func (g *generation) writeTexts(texts table.Texts) (err error) {
	if g.out.chosenFormat() == "" {
		err = g.out.writeBytes(g.cmd, []byte(strings.Join(texts.Lines, "\n")+"\n"))
	} else {
		t := &model.Table{Header: []string{"Text"}}
		for _, line := range texts.Lines {
			t.Rows = append(t.Rows, []string{line})
		}
		err = g.out.write(g.cmd, t)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(g.cmd.ErrOrStderr(), "%s, %d distinct\n", model.Plural(len(texts.Lines), "text"), texts.Distinct)
	for _, use := range texts.Uses {
		fmt.Fprintln(g.cmd.ErrOrStderr(), " ", use)
	}
	return nil
}
