package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pairlab/model/file"
)

// delimited is TSV, and CSV with any separator.
type delimited struct {
	frame
	separator rune
	gaps      gaps
}

var separators = []rune{'\t', ';', ',', '|'}

func readDelimited(text file.Text, named Format, w wanted) (*Sheet, error) {
	if tooWide(text.Content, separators...) {
		return nil, tooLarge()
	}
	separator := chooseSeparator(text.Content, named, w)
	records, err := split(text.Content, separator, w, MaxRows+1)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, noTable()
	}
	if len(records) > MaxRows {
		return nil, tooLarge()
	}
	header, _ := findHeader(records, w)
	records, footer := w.withoutFooter(records[header:])
	for _, r := range records {
		if width(r.cells) == 1 && strings.TrimSpace(r.cells[0]) == fence {
			return nil, fault(r.line, "the table is in a code block, with other text around it",
				"keep only the lines between the "+fence+" marks")
		}
		if n := width(r.cells); n > len(records[0].cells) {
			return nil, fault(r.line, fmt.Sprintf("the row has %d cells but the header on line %d has %d", n, records[0].line,
				len(records[0].cells)),
				fmt.Sprintf("put quotes around a cell that holds %q, or give the extra column a title", separator))
		}
	}
	t, _, err := tabulate(records, w)
	if err != nil {
		return nil, err
	}
	end := len(text.Content)
	if last := records[len(records)-1]; len(footer) > 0 {
		end = lineStart(text.Content, last.line+last.lineBreaks()+1)
	}
	d := delimited{newFrame(text, lineStart(text.Content, records[0].line), end), separator, gaps{}}
	for _, cells := range t.Grid() {
		d.decode(t.Header, cells, unguard, guard)
	}
	d.gaps = findGaps(text.Content, records[0], &t)
	sheet := &Sheet{Table: t, Format: CSV, style: d}
	if separator == '\t' {
		sheet.Format = TSV
	}
	return sheet, nil
}

func lineStart(content string, line int) (offset int) {
	for range line - 1 {
		offset += strings.IndexByte(content[offset:], '\n') + 1
	}
	return offset
}

// chooseSeparator takes the one that shows the most wanted names, and then the
// one that cuts the most rows into equally many cells.
func chooseSeparator(content string, named Format, w wanted) rune {
	best, bestScore := '\t', []int{0, 0, 0}
	if named == CSV {
		best = ','
	}
	for _, separator := range separators {
		if !strings.ContainsRune(content, separator) {
			continue
		}
		records, _ := split(content, separator, w, headerDepth)
		header, matches := findHeader(records, w)
		if len(records) == 0 || len(records[header].cells) < 2 {
			continue
		}
		alike, divided := 0, 0
		for _, r := range records[header:] {
			divided += min(len(r.cells)-1, 1)
			if len(r.cells) == len(records[header].cells) {
				alike++
			}
		}
		isTab := 0
		if separator == '\t' && (named == TSV || 2*divided > len(records)) {
			isTab = 1 // a tab in most lines is not there by chance
		}
		if score := []int{matches, isTab, alike}; slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// split reads up to limit records. Spreadsheets quote cells; PICT and people
// who type 5" do not, so text that is not well quoted is taken as it stands.
func split(content string, separator rune, w wanted, limit int) ([]record, error) {
	records, err := splitQuoted(content, separator, w, limit, false)
	switch {
	case err != nil && separator == '\t':
		return splitPlain(content, w, limit), nil
	case errors.Is(err, csv.ErrBareQuote):
		records, err = splitQuoted(content, separator, w, limit, true)
	}
	if broken, ok := errors.AsType[*csv.ParseError](err); ok {
		return records, fault(broken.StartLine, "a quoted cell does not end where it should",
			`close it with ", and write a quote inside it as ""`)
	}
	return records, err
}

func splitQuoted(content string, separator rune, w wanted, limit int, lazy bool) ([]record, error) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
	reader.TrimLeadingSpace = separator != '\t'
	var records []record
	for len(records) < limit {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return records, err
		}
		if line, _ := reader.FieldPos(0); w.keeps(cells) {
			records = append(records, record{cells, line})
		}
	}
	return records, nil
}

func splitPlain(content string, w wanted, limit int) []record {
	var records []record
	number := 0
	for line := range strings.Lines(content) {
		if number++; len(records) == limit {
			break
		}
		if cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); !blank(line) || (len(cells) > 1 && w.keeps(cells)) {
			records = append(records, record{cells, number})
		}
	}
	return records
}
