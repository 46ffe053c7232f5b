package factors

import "pairlab/ui/widget"

// partCursor gives a view of several parts the cursor of the part that has it. The view adds its own Move.
type partCursor func() widget.Cursor

// Index implements widget.Cursor.
func (p partCursor) Index() int { return p().Index() }

// Len implements widget.Cursor.
func (p partCursor) Len() int { return p().Len() }

// Select implements widget.Cursor.
func (p partCursor) Select(index int) { p().Select(index) }
