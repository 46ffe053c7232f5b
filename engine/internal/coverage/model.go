package coverage

import "pairlab/model"

// Model returns the model that the space is for.
func (s *Space) Model() *model.Model { return s.model }
