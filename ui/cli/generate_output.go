package cli

import (
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/file"
	"pairlab/model/save"
	"pairlab/model/table"
)

// prepareOutput refuses, before the search, an output that could not be written.
func (g *generation) prepareOutput(loaded *modelFile, kept *keptSuite) (err error) {
	rows := withHeader(kept.Table(), kept.Header())
	g.out.model, g.out.matrix, g.out.sources = loaded.Model, loaded.matrix, []string{g.keep}
	if g.filled, err = g.readTemplate(rows); err != nil {
		return err
	}
	if g.out.format == "" && sameFile(g.keep, g.out.path) && kept.sheet.HoldsCases() {
		g.out.format = export.Cases
	}
	if g.rewrites(kept) {
		if err := kept.sheet.CheckRewrite(); err != nil {
			return inFile(err, kept.name)
		}
		if g.out.settled = sameFile(g.keep, g.out.path); g.out.settled {
			return nil
		}
	}
	if !g.out.toFile() || g.filled != nil {
		return nil
	}
	out, err := g.outputOf(rows, kept)
	if err != nil {
		return err
	}
	return g.out.expect(g.cmd, out)
}

// withHeader gives a table's rows under a wider header, with blanks in the new columns.
func withHeader(t *model.Table, header []string) *model.Table {
	wide := &model.Table{Header: header}
	columns := convertAll(header, t.Column)
	for _, row := range t.Rows {
		wide.Rows = append(wide.Rows, convertAll(columns, func(c int) string {
			if c < 0 {
				return ""
			}
			return row[c]
		}))
	}
	return wide
}

// outputOf keeps the style of the kept file where the output is of its format.
func (g *generation) outputOf(t *model.Table, kept *keptSuite) (out save.Output, err error) {
	if out = g.out.ofTable(t); g.rewrites(kept) {
		out.Data, err = kept.sheet.Rewrite(t)
	}
	return out, withWayOut(g.cmd, inFile(err, kept.name))
}

func (g *generation) write(t *model.Table, kept *keptSuite) error {
	if g.filled != nil {
		return g.writeTexts(g.filled.Expand(g.out.ofTable(t).ForTemplate()))
	}
	out, err := g.outputOf(t, kept)
	if err == nil {
		err = g.out.deliver(g.cmd, out)
	}
	if err == nil && out.Matrix != nil && out.Format == export.GitHubInclude {
		fmt.Fprintf(g.cmd.ErrOrStderr(),
			"in the job %q, replace the lines under \"matrix:\" with this block\n", out.Matrix.Job)
	}
	if err == nil && g.out.toFile() && (out.Format == table.CSV || out.Format == table.TSV) {
		g.warnOfSpreadsheets(out.Model)
	}
	return err
}

// warnOfSpreadsheets names two values that a spreadsheet would make one, such as 3.1 and 3.10.
func (g *generation) warnOfSpreadsheets(m *model.Model) {
	if same := m.SameNumbers(); len(same) > 0 {
		f := same[0].Factor
		fmt.Fprintf(g.cmd.ErrOrStderr(),
			"%s: warning: a spreadsheet turns %s into %s, which is another value of %s; use .xlsx for this model\n",
			g.out.path, m.Label(f, same[0].Long), m.Label(f, same[0].Short), m.Factors[f].Name)
	}
}

// readTemplate gives nil where none was asked for.
func (g *generation) readTemplate(rows *model.Table) (*table.Template, error) {
	if g.template == "" {
		return nil, nil
	}
	if g.keep != "" && sameFile(g.keep, g.out.path) {
		return nil, fmt.Errorf("%s: the texts would replace the suite; pick another name for -o", g.keep)
	}
	text, name := g.template, "--template"
	if path, fromFile := strings.CutPrefix(text, "@"); fromFile && !strings.Contains(path, "{") {
		if err := g.out.check(path); err != nil {
			return nil, err
		}
		read, err := readText(g.cmd, path)
		if err != nil {
			return nil, err
		}
		text, name = strings.TrimSuffix(strings.ReplaceAll(read.Content, "\r\n", "\n"), "\n"), displayName(path)
	}
	if invalid, found := file.Invalid(text, model.Span{End: len(text)}); found {
		return nil, inFile(invalid, name)
	}
	template, err := table.ParseTemplate(text, g.out.ofTable(rows).ForTemplate().Header)
	return template, inFile(err, name)
}

// writeTexts gives one text a line or, in a table format, one a row.
func (g *generation) writeTexts(texts table.Texts) error {
	out := save.Output{Data: []byte(strings.Join(texts.Lines, "\n") + "\n"), Template: g.filled}
	if format, isTable := table.FormatOf(g.out.path); isTable {
		out = save.Output{Format: format}
		out.Table = &model.Table{Header: []string{"Text"}}
		for _, line := range texts.Lines {
			out.Table.Rows = append(out.Table.Rows, []string{line})
		}
	}
	if err := g.out.deliver(g.cmd, out); err != nil {
		return err
	}
	fmt.Fprintf(g.cmd.ErrOrStderr(), "%s, %d distinct\n", model.Plural(len(texts.Lines), "text"), texts.Distinct)
	for _, use := range texts.Uses {
		fmt.Fprintln(g.cmd.ErrOrStderr(), " ", use)
	}
	return nil
}
