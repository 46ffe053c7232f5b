package workbench

// Size is that of the terminal, for a mode whose panes share their room by it.
func (s *Shell) Size() (width, height int) { return s.width, s.height }
