// Package xlsx changes a table inside a workbook and leaves the rest as its owner made it.
//
// It edits the workbook's XML directly, because spreadsheet libraries cannot move a row
// together with its comments, links and shared formulas. Parts of the file that an edit does
// not affect are copied byte for byte. It works on bytes and touches no file.
package xlsx
