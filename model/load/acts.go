package load

import (
	"pairlab/model/acts"
	"pairlab/model/table"
)

var actsFormat = &format{
	name: "an ACTS model", kind: Factors,
	matches: func(f *File) bool { return acts.Detect(f.Text.Content) },
	model:   readACTS,
	advice:  "pairlab generate FILE writes its suite",
}

func readACTS(f *File) (*Model, error) {
	imported, err := acts.ToPICT(f.Text.Content)
	if err != nil {
		return nil, err
	}
	m := &Model{Source: imported.Source(), Imported: true, Kept: imported.Tests, Warnings: imported.Warnings}
	if imported.Tests != nil {
		m.Suite = table.ReadOnly(imported.Tests, "an ACTS model")
	}
	return m, nil
}
