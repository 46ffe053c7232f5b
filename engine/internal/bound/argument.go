package bound

import "pairlab/model"

// Argument gives the proof, in the names of the model that it was found for.
func (b Bound) Argument(m *model.Model) model.Argument {
	if b.Rows == 0 {
		return model.Argument{Claim: "Nothing needs to be covered."}
	}
	return model.Argument{Claim: "No suite has fewer than " + model.Plural(b.Rows, "row") + ".", Reason: "That is because " + b.premise(m) + "."}
}
