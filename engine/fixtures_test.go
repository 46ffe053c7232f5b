package engine_test

import (
	"testing"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/pict"
)

// must turns a call's results into a function that gives the value or fails the test.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parseModel(t testing.TB, text string) *model.Model {
	t.Helper()
	source := pict.Parse(text, pict.Options{})
	return must(source.Model, source.Diagnostics.Err())(t)
}

func readModel(t testing.TB, path string) *model.Model {
	t.Helper()
	return parseModel(t, must(file.ReadText(path, ""))(t).Content)
}

func compileAt(t testing.TB, m *model.Model, strength model.Strength) *engine.Problem {
	t.Helper()
	return must(engine.CompileLenient(t.Context(), m, strength))(t)
}
