package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"pairlab/model"
	"pairlab/model/file"
)

// jsonRows is an array with one object for each row, perhaps inside an object.
type jsonRows struct {
	frame
	// lines writes one object a line with no array around them.
	lines bool
	// size is the length of the list in the file that was read.
	size int
}

func looksLikeJSON(content string) bool {
	content = strings.TrimSpace(content)
	if !strings.HasPrefix(content, "[") && !strings.HasPrefix(content, "{") {
		return false
	}
	rest := strings.TrimSpace(content[1:])
	return rest != "" && strings.ContainsRune(`{["]}`, rune(rest[0]))
}

func readJSON(text file.Text, named Format, w wanted) (*Sheet, error) {
	content := text.Content
	documents, err := countDocuments(content)
	if err != nil {
		return nil, err
	}
	var rows []gjson.Result
	j := jsonRows{frame: newFrame(text, 0, len(content)), lines: documents > 1 ||
		named == JSONLines && strings.HasPrefix(content, "{")}
	if documents > MaxRows {
		return nil, tooLarge()
	}
	if j.lines {
		gjson.ForEachLine(content, func(row gjson.Result) bool { rows = append(rows, row); return true })
	} else {
		array, ok := findRows(gjson.Parse(content))
		if !ok {
			return nil, fault(0, "this is JSON with no list of rows",
				`write [{"Factor": "value", ...}, ...], with one object for each row`)
		}
		if array.Get("#").Int() > MaxRows {
			return nil, tooLarge()
		}
		raw := strings.TrimSpace(array.Raw)
		start := strings.Index(content, raw)
		j.frame, rows = newFrame(text, start, start+len(raw)), array.Array()
	}
	j.size = len(content) - len(j.before) - len(j.after)
	t, err := j.tabulate(content, rows, w)
	sheet := &Sheet{Table: t, Format: JSON, style: j}
	switch {
	case len(rows) > 0 && isCase(rows[0]):
		sheet.style = casesFile
	case j.lines:
		sheet.Format = JSONLines
	}
	return sheet, err
}

// countDocuments checks the syntax, which gjson takes on trust.
func countDocuments(content string) (int, error) {
	if json.Valid([]byte(content)) {
		return 1, nil // without the decoder's copies
	}
	decoder := json.NewDecoder(strings.NewReader(content))
	for n := 0; ; n++ {
		var document json.RawMessage
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) || n > MaxRows {
			return n, nil
		} else if err == nil {
			continue
		}
		at := len(content)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = min(max(int(syntax.Offset)-1, 0), at)
		}
		return 0, model.Diagnostic{
			Span: file.NewLocator(content).Span(at, at), Severity: model.Error, Code: "table",
			Problem: "the JSON is broken: " + err.Error(), Remedy: "check the commas, quotes and brackets here",
		}
	}
}

// findRows takes the document itself, or its longest member that lists objects.
func findRows(document gjson.Result) (rows gjson.Result, ok bool) {
	if document.IsArray() {
		return document, true
	}
	document.ForEach(func(_, member gjson.Result) bool {
		if member.IsArray() && member.Get("0").IsObject() && len(member.Raw) > len(rows.Raw) {
			rows, ok = member, true
		}
		return true
	})
	return rows, ok
}

func (j jsonRows) tabulate(content string, rows []gjson.Result, w wanted) (t model.Table, err error) {
	columns, outcomes := map[string]int{}, w.outcomes()
	offset, line := len(j.before), 1+strings.Count(j.before, "\n")
	for _, row := range rows {
		gap := max(strings.Index(content[offset:], row.Raw), 0)
		line += strings.Count(content[offset:offset+gap], "\n")
		flat := row
		if isCase(row) {
			flat = flatCase(row, outcomes)
		}
		cells, err := j.readRow(flat, &t, columns)
		if err != nil {
			return t, fault(line, err.Error(), `write each row as {"Factor": "value", ...}, naming each column once`)
		}
		if w.keeps(cells) {
			t.Rows, t.Lines = append(t.Rows, cells), append(t.Lines, line)
		}
		if len(t.Header) > MaxColumns || len(rows)*len(t.Header) > MaxCells {
			return t, tooLarge()
		}
		offset, line = min(offset+gap+len(row.Raw), len(content)), line+strings.Count(row.Raw, "\n")
	}
	if len(t.Header) == 0 {
		return t, noTable()
	}
	for i, cells := range t.Rows {
		t.Rows[i] = append(cells, make([]string, len(t.Header)-len(cells))...)
	}
	return t, nil
}

// readRow reads an object, or PICT's list of {"key", "value"}, and adds new keys to the header.
func (j jsonRows) readRow(row gjson.Result, t *model.Table, columns map[string]int) (cells []string, err error) {
	if !row.IsObject() && !row.Get("0.key").Exists() {
		return nil, errors.New("a row is not an object")
	}
	cells = make([]string, len(t.Header))
	isList := row.IsArray()
	row.ForEach(func(key, value gjson.Result) bool {
		if isList {
			key, value = value.Get("key"), value.Get("value")
		}
		column, known := columns[key.Str]
		if !known {
			title := strings.TrimSpace(key.Str)
			folded := "\x00" + model.Fold(title)
			if column, known = columns[folded]; !known {
				column, t.Header, cells = len(t.Header), append(t.Header, title), append(cells, "")
			}
			columns[key.Str], columns[folded] = column, column
		}
		if cells[column] != "" {
			err = fmt.Errorf("a row has the key %q twice", key.Str)
		}
		if cells[column] = value.Str; value.Type != gjson.String && value.Type != gjson.Null {
			cells[column] = value.Raw
		}
		if value.Type != gjson.String && value.Raw != "" {
			j.spellings[cell{t.Header[column], cells[column]}] = value.Raw
		}
		return err == nil && len(t.Header) <= MaxColumns
	})
	return cells, err
}

// QuoteJSON gives a text as a JSON string.
func QuoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

func (j jsonRows) write(t *model.Table) ([]byte, error) {
	keys := make([]string, len(t.Header))
	for i, title := range t.Header {
		// An object cannot hold a key twice, so a repeated title takes its position.
		if keys[i] = QuoteJSON(title); slices.Index(t.Header, title) < i {
			keys[i] = QuoteJSON(fmt.Sprintf("%s (%d)", title, i+1))
		}
	}
	objects := make([]string, len(t.Rows))
	for r, cells := range t.Rows {
		members := j.encode(t.Header, cells, QuoteJSON)
		for i := range members {
			members[i] = keys[i] + ": " + members[i]
		}
		objects[r] = "{" + strings.Join(members, ", ") + "}"
	}
	newline := j.newline()
	switch {
	case j.lines:
		return j.around(strings.Join(objects, newline) + newline)
	case j.after == "":
		j.after = newline
	}
	return j.around("[" + newline + "  " + strings.Join(objects, ","+newline+"  ") + newline + "]")
}
