package pictcompat

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/modeltest"
	"pairlab/model/pict"
)

var all = flag.Bool("all", false, "also run the conformance cases that are large for PICT, which takes half a minute")

// difference is what pairlab does instead, on purpose. Its cause is a phrase of docs/coming-from-pict.md.
type difference struct {
	status Status
	cause  string
}

// differences are the command lines whose exit status or size may be unlike PICT's.
// Their suites must still be valid and complete.
var differences = map[string]difference{
	"arg008.txt /a:space":        {Done, "A rule that names a second alias"},
	"para018.txt /a:z":           {Done, "A rule that names a second alias"},
	"cons008.txt":                {BadConstraints, "A rule that names a second alias"},
	"arg010.txt /p":              {Done, "the suite is always complete"},
	"arg010.txt /o:1 /P":         {Done, "the suite is always complete"},
	"clus008.txt":                {Done, "One sub-model of all factors"},
	"modl009.txt":                {Done, "One sub-model of all factors"},
	"cons103.txt":                {Done, "Matches only `3.1`"},
	"cons105.txt":                {Done, "Matches only `3.1`"},
	"func029.txt":                {Done, "A first rule that opens with"},
	"seed015.txt /e:seed001.sed": {Done, "Seed rows left once coverage is complete"},
	"foreign-arithmetic.pict":    {Done, "Arithmetic and counting"},
}

func TestDifferencesAreDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(modeltest.Root(t), "docs", "coming-from-pict.md"))
	if err != nil {
		t.Fatal(err)
	}
	for line, d := range differences {
		if !bytes.Contains(page, []byte(d.cause)) {
			t.Errorf("%s: the manual does not say %q", line, d.cause)
		}
	}
}

// reference is a command line with what PICT made of it; rows is 0 where that is not known.
type reference struct {
	args   []string
	status Status
	rows   int
}

func fieldsOf(t *testing.T, path string) (lines [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		lines = append(lines, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return lines[1:]
}

func referenceOf(args []string, status, rows string) reference {
	if d, differs := differences[strings.ReplaceAll(strings.Join(args, " "), " -", " /")]; differs {
		return reference{args: args, status: d.status}
	}
	// "timeout" and "-" read as 0, which is what both should mean.
	exit, _ := strconv.Atoi(status)
	count, _ := strconv.Atoi(rows)
	return reference{args, Status(exit), count}
}

func TestPICTsOwnCases(t *testing.T) {
	root := modeltest.Shared(t, "pict/suite")
	for _, fields := range fieldsOf(t, filepath.Join(root, "expected.tsv")) {
		var args []string
		if err := json.Unmarshal([]byte(fields[1]), &args); err != nil {
			t.Fatal(err)
		}
		t.Run(fields[0]+"/"+strings.ReplaceAll(strings.Join(args, " "), "/", "-"), func(t *testing.T) {
			want := referenceOf(args, fields[2], fields[3])
			if seconds, _ := strconv.ParseFloat(fields[4], 64); !*all && (seconds > 0.02 || want.rows > 40) {
				t.Skip("large; run with -all")
			}
			t.Chdir(filepath.Join(root, fields[0]))
			want.compare(t)
		})
	}
}

func TestModelsFromTheWild(t *testing.T) {
	t.Chdir(modeltest.Shared(t, "pict/wild"))
	for _, fields := range fieldsOf(t, "SOURCES.tsv") {
		t.Run(fields[0], func(t *testing.T) { referenceOf(fields[:1], fields[4], fields[5]).compare(t) })
	}
}

// TestCasesThatTroublePICT asks for no more rows than the smallest suites known.
func TestCasesThatTroublePICT(t *testing.T) {
	t.Chdir(filepath.Join(modeltest.Root(t), "ui", "cli", "testdata", "cases"))
	for line, rows := range map[string]int{
		"switch-off.pict": 56, "shares-add-up.pict": 24, "strength-one.pict /o:1": 24, "groups-and-rules.pict": 11,
		"dead-value.pict": 11, "version-numbers.pict": 8, "bom-then-comment.pict": 10, "utf16.pict": 10,
		"one-more-value.pict /e:one-more-value.seed.tsv": 12, "old-suite.pict /e:old-suite.seed.tsv": 11,
	} {
		t.Run(line, reference{args: strings.Fields(line), rows: rows}.compare)
	}
}

func (want reference) compare(t *testing.T) {
	var stdout, stderr bytes.Buffer
	if status := Run(t.Context(), want.args, &stdout, &stderr); status != want.status {
		t.Fatalf("exit %d, want %d\n%s", status, want.status, &stderr)
	}
	if want.status != Done {
		if stderr.Len() == 0 || stdout.Len() > 0 {
			t.Errorf("a refusal printed %q, and %q on stderr", &stdout, &stderr)
		}
		return
	}
	o, _ := parseOptions(want.args)
	source := readBack(t, o)
	if o.statistics {
		return
	}
	rows := printedRows(t, stdout.String(), o.json)
	for i := 0; o.json && i < len(rows); i++ {
		// JSON has no mark before a negative value.
		for f, cell := range rows[i] {
			if v := source.Model.Find(model.FactorID(f), cell); v >= 0 {
				rows[i][f] = source.Model.Mark(&source.Model.Factors[f].Values[v]) + cell
			}
		}
	}
	if err := newChecker(source.Model).check(rows, o.order); err != nil {
		t.Error(err)
	}
	if want.rows > 0 && len(rows) > want.rows {
		t.Errorf("%d rows, and PICT has %d", len(rows), want.rows)
	}
}

// readBack reads the model, and checks that saving it gives the same bytes.
func readBack(t *testing.T, o options) *pict.Source {
	data, err := os.ReadFile(o.model)
	if err != nil {
		t.Fatal(err)
	}
	text, err := file.Decode(data, "")
	if err != nil {
		t.Fatal(err)
	}
	o.reading.Compatible = true
	source := pict.Parse(text.Content, o.reading)
	text.Content = source.Text
	if saved, err := text.Bytes(); err != nil || !bytes.Equal(saved, data) {
		t.Errorf("the model does not save back as it was (error: %v)", err)
	}
	return source
}

func printedRows(t *testing.T, output string, isJSON bool) (rows [][]string) {
	if isJSON {
		var parsed [][]struct{ Value string }
		if err := json.Unmarshal([]byte(output), &parsed); err != nil {
			t.Fatal(err)
		}
		rows = make([][]string, len(parsed))
		for i, cells := range parsed {
			for _, cell := range cells {
				rows[i] = append(rows[i], cell.Value)
			}
		}
		return rows
	}
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	width := strings.Count(lines[0], "\t") + 1
	for _, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		if len(cells) > width {
			quoted := csv.NewReader(strings.NewReader(line))
			quoted.Comma, quoted.LazyQuotes = '\t', true
			cells, _ = quoted.Read()
		}
		rows = append(rows, cells)
	}
	return rows
}
