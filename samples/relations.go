package samples

// Relations lists the sample .rel files, the one to start with first. Model is the file's path.
func Relations() []Sample {
	return []Sample{
		{Name: "timetable", Title: "Relations for a timetable checker, with three mutants", Model: "relations/timetable.rel"},
		{Name: "shipping", Title: "Relations give a pairwise suite of prices an oracle", Model: "relations/shipping.rel"},
		{Name: "preference", Title: "A relation that is itself at fault", Model: "relations/preference.rel"},
		{Name: "term", Title: "A violation in 200 drawn rows, shrunk to 3", Model: "relations/term.rel"},
	}
}
