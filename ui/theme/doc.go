// Package theme says what each colour and glyph means, the same in every mode,
// and turns a meaning into the escape sequence that suits the terminal.
//
// No state is told by colour alone: each has a glyph or a word too.
package theme
