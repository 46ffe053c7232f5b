package machine

const (
	// MaxStates bounds a machine. Drawn machines have tens of states and generated ones thousands.
	MaxStates = 50_000
	// MaxTransitions bounds a machine after flattening, which can multiply its arrows.
	MaxTransitions = 250_000
	// MaxNesting bounds composite states inside each other, and choices in a row.
	// Real charts stay under ten.
	MaxNesting = 64
	// MaxSituations bounds the combinations of a state and values that are followed.
	MaxSituations = 250_000
	maxMoves      = 8 * MaxSituations
	// MaxCells bounds a state table or a relation matrix that is written out in full.
	MaxCells = 5_000_000
)
