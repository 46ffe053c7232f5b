package factors

import (
	"context"
	"errors"
	"path/filepath"

	"pairlab/ui/report/html"
	"pairlab/ui/workbench/files"
)

func (m *Mode) reportExport() files.Export {
	return files.Export{Name: "report", Detail: "one HTML page for a review or a handout", Extension: ".html",
		Slow: m.prepareReport}
}

func (m *Mode) prepareReport() (func(context.Context) ([]byte, error), error) {
	if err := m.exportable(); err != nil {
		return nil, err
	}
	subject := html.Subject{ModelName: m.doc.Name(), Source: m.doc.Source(), Problem: m.doc.Problem(), Suite: m.doc.Suite()}
	if subject.Problem == nil {
		return nil, errors.New("there are no figures to report yet")
	}
	if path := m.doc.SuiteFile().Path(); path != "" {
		subject.SuiteName = filepath.Base(path)
	}
	return func(ctx context.Context) ([]byte, error) { return html.Suite(ctx, subject) }, nil
}
