package load

import "pairlab/model/dimacs"

var dimacsFormat = &format{
	name: "a DIMACS formula", kind: Factors,
	matches: func(f *File) bool {
		return dimacs.Detect(f.Text.Content) || f.hasExtension(".cnf", ".dimacs") && !f.isPICT()
	},
	model:  readDIMACS,
	advice: "pairlab generate FILE writes its suite",
}

func readDIMACS(f *File) (*Model, error) {
	source, err := dimacs.Read(f.Text.Content)
	if err != nil {
		return nil, err
	}
	return &Model{Source: source, Imported: true}, nil
}
