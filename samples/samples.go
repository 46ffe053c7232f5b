// Package samples embeds the models, suites, machines, relations and lessons
// that ship inside the binary.
package samples

import "embed"

// FS holds each folder of samples.
//
//go:embed */*.*
var FS embed.FS

// Sample is a model that ships with pairlab.
type Sample struct {
	Name, Title string
	// Model and Suite are paths in FS; Suite may be empty.
	Model, Suite string
}

// Models lists the sample models, the one to start with first.
func Models() []Sample {
	return []Sample{
		{"browsers", "Three factors, four rows: the place to start", "models/browsers.pict", "models/browsers.tsv"},
		{"settings", "A profile screen: 24 combinations in 6 rows", "models/settings.pict", "models/settings.tsv"},
		{"implied", "Two rules that exclude a pair only together", "models/implied.pict", ""},
		{"checkout", "A web shop's checkout, with five rules", "models/checkout.pict", ""},
		{"signup", "A form with invalid inputs, aliases and weights", "models/signup.pict", ""},
		{"ci", "A build matrix for continuous integration", "models/ci.pict", ""},
		{"printer", "An office printer with two faults to run and isolate", "models/printer.pict", ""},
		{"screens", "Systems, browsers and screens, named in Chinese", "models/screens.pict", ""},
		{"loan", "A loan form of nine factors", "models/loan.pict", ""},
		{"insurance", "A car insurance quote, with negative values and outcomes", "models/insurance.pict", ""},
	}
}
