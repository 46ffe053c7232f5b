// Package expr is the rule language: a scanner, a parser that builds a small
// syntax tree, and a Scope that resolves the tree's names and lowers it to a
// model.Expr. Other formats with conditions in them share the first two steps
// through a Dialect.
//
// It works on text and byte offsets only. Callers add lines and columns.
package expr
