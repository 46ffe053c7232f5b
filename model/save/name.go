package save

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model/load"
	"pairlab/model/table"
)

// otherFormats are extensions that promise something else than a table of text.
var otherFormats = append(strings.Fields(`.xml .html .htm .toml .ini .rst .adoc .tex .pdf .doc .docx .rtf .xls .xlsb .ods .odt
	.numbers .parquet .zip .gz .png .svg .pict .rel .mmd .puml .dot`), load.CodeExtensions...)

// checkName refuses a file whose content would not be what its name promises.
func (t Target) checkName(o Output) error {
	extension := strings.ToLower(filepath.Ext(t.Path))
	switch format, _ := table.FormatOf(t.Path); {
	case o.Table != nil && o.Format == "" && slices.Contains(otherFormats, extension):
		return fmt.Errorf("%s: a table cannot be written as %s; use a name such as .csv, .xlsx or .json, or choose with --format",
			t.Path, extension)
	case format != table.XLSX || o.Table != nil && o.Format != table.XLSX:
		return nil
	case o.Table == nil && !bytes.HasPrefix(o.Data, []byte("PK")):
		return fmt.Errorf("%s: this output is not a workbook; pick another name", t.Path)
	case hasMacros(o.Data) && extension != ".xlsm":
		return fmt.Errorf("%s: the workbook has macros; name it .xlsm", t.Path)
	case !hasMacros(o.Data) && extension == ".xlsm":
		return fmt.Errorf("%s: the workbook has no macros, and Excel would refuse it under this name; name it .xlsx", t.Path)
	}
	return nil
}

func hasMacros(workbook []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		return false
	}
	types, _ := fs.ReadFile(archive, "[Content_Types].xml")
	return bytes.Contains(types, []byte("macroEnabled.main"))
}
