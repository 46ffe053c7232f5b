// Package widget draws styled text, lists, grids and a line editor on a Canvas.
//
// Drawing is immediate: a widget keeps only its cursor and scroll position, and
// asks for the visible items at each frame. Every character reaches the screen
// through Canvas.Put, which clips it and makes it printable, so no caller can
// overflow a pane or pass an escape sequence to the terminal. Borders and dialogs
// are not drawn here: the workbench puts them around a rendered canvas with Lip Gloss.
package widget
