// Package uml reads, edits and writes state diagrams as text: Mermaid and
// PlantUML, alone or inside Markdown.
//
// The two dialects share one parser, which remembers where each part of the
// chart stands, so that an edit changes only its own lines.
package uml
