package relation

import (
	"math/big"
	"regexp"
	"slices"
	"time"

	"pairlab/model"
	"pairlab/model/table"
)

// The limits are far above what people write, and keep every reading instant.
const (
	// MaxSize is the most bytes in a file.
	MaxSize = 1 << 20
	// MaxDrawnTables and MaxDrawnRows bound one DRAW, the second over all its tables.
	MaxDrawnTables = 1_000
	MaxDrawnRows   = 100_000
	// MaxDepth bounds lists and objects inside one another, in a file and in an output.
	MaxDepth = 200
	// maxFaults is where a file has shown that it is not a .rel file at all.
	maxFaults = 100
)

// DefaultTimeout is how long one run may take where RUN does not say.
const DefaultTimeout = 10 * time.Second

// InputName is the placeholder for the file that holds a case's table.
const InputName = "input"

// File is a .rel file's text and meaning. It never changes; an edit makes a new one.
type File struct {
	Text string
	// Statements has all that is written, in order. The lists below leave out
	// what is switched off or faulty.
	Statements []*Statement
	Run        Command
	Output     Output
	Cases      []*Case
	// Checks are the anchors and relations.
	Checks      []*Check
	Mutants     []*Mutant
	Diagnostics model.Diagnostics
}

// Paths lists the tables, models and suites that the cases name.
func (f *File) Paths() (paths []string) {
	for _, c := range f.Cases {
		for _, path := range []Word{c.Table, c.Model, c.Suite} {
			if path.Text != "" {
				paths = append(paths, path.Text)
			}
		}
	}
	return paths
}

// Assignments lists the values that cases and changes give to settings and columns.
func (f *File) Assignments() (all []Assignment) {
	for _, c := range f.Cases {
		all = append(all, c.Settings...)
	}
	for _, check := range f.Checks {
		if check.Change != nil {
			all = append(all, check.Change.Values...)
		}
	}
	return all
}

// Kind is the word that starts a statement.
type Kind string

// The kinds of statement.
const (
	RunKind      Kind = "RUN"
	OutputKind   Kind = "OUTPUT"
	CaseKind     Kind = "CASE"
	AnchorKind   Kind = "ANCHOR"
	RelationKind Kind = "RELATION"
	MutantKind   Kind = "MUTANT"
)

var kinds = []Kind{RunKind, OutputKind, CaseKind, AnchorKind, RelationKind, MutantKind}

// Statement is the text from a statement's first word to its semicolon.
type Statement struct {
	// Kind is empty where the first word is none of the kinds.
	Kind Kind
	// Name is, for an anchor, that of its case.
	Name string
	Text string
	Span model.Span
	Off  bool
}

// Word is a name, a path or an argument, with its place for messages.
type Word struct {
	Text string
	Span model.Span
}

// Command is a program and its arguments, in which {name} stands for a setting.
type Command struct {
	Args []Word
	// Timeout is that of RUN, where a mutant or a transformation names none.
	Timeout time.Duration
}

// Words are the arguments as written.
func (c Command) Words() []string {
	words := make([]string, len(c.Args))
	for i, arg := range c.Args {
		words[i] = arg.Text
	}
	return words
}

// Assignment gives a setting or a column a value.
type Assignment struct {
	Name  Word
	Value string
	// Fresh asks for a value that the column does not hold yet.
	Fresh bool
}

// Case is one input, or a family of them.
type Case struct {
	*Statement
	// Table, Model and Suite are paths, each empty if not named.
	Table, Model, Suite Word
	Strength            model.Strength
	// Draw, if set, takes Model's factors for the columns of tables.
	Draw     *Draw
	Settings []Assignment
}

// Draw says how many tables are drawn, and of which size.
type Draw struct {
	Tables, LeastRows, MostRows int
	// Key names a first column that numbers the rows; it may be empty.
	Key Word
	// Format is empty for plain tab-separated text.
	Format table.Format
}

// Check is an anchor or a relation.
type Check struct {
	*Statement
	// Change is nil for an anchor.
	Change *Change
	// If is nil where there is no precondition.
	If, Then *Condition
}

// Inputs names each setting and column that a case needs for the check to apply to it.
func (c *Check) Inputs() []Word {
	names := slices.Clone(c.Then.inputs)
	if c.If != nil {
		names = append(names, c.If.inputs...)
	}
	if c.Change != nil {
		names = append(names, c.Change.Names...)
	}
	return names
}

// IsAnchor reports whether the check is on one run, and not on a pair.
func (c *Check) IsAnchor() bool { return c.Change == nil }

// Title is the check's name in reports.
func (s *Statement) Title() string {
	if s.Kind == AnchorKind {
		return "anchor " + s.Name
	}
	return s.Name
}

// Verb is the word that starts a change.
type Verb string

// The changes.
const (
	Permute   Verb = "PERMUTE"
	Rename    Verb = "RENAME"
	Drop      Verb = "DROP"
	Add       Verb = "ADD"
	Set       Verb = "SET"
	Vary      Verb = "VARY"
	Step      Verb = "STEP"
	Transform Verb = "TRANSFORM"
)

// Direction is the way that VARY goes, as cmp.Compare gives it for the new value and the old.
type Direction int

// The directions.
const (
	Down      Direction = -1
	EitherWay Direction = 0
	Up        Direction = 1
)

// Change is how a relation makes new inputs from a case.
type Change struct {
	Verb Verb
	// Text is the change as written, on one line.
	Text string
	// Names are the columns and settings that it is about.
	Names []Word
	// Values are for SET and ADD ROW.
	Values []Assignment
	// Direction is for VARY.
	Direction Direction
	// EveryPair has PERMUTE go on until each two rows have been neighbours.
	EveryPair bool
	// By is what STEP adds.
	By      *big.Rat
	Command Command
}

// Mutant is a deliberately faulty variant of the program.
type Mutant struct {
	*Statement
	Run Command
}

// Format is how standard output becomes fields.
type Format string

// The formats.
const (
	AsText   Format = "TEXT"
	AsJSON   Format = "JSON"
	AsNumber Format = "NUMBER"
	AsLines  Format = "LINES"
	AsMatch  Format = "MATCH"
)

// Output says how to read and compare what the program prints.
type Output struct {
	Format Format
	// Field names the one field, for the formats that have one.
	Field   string
	Pattern *regexp.Regexp
	// Unordered lists compare as multisets, and Ignored fields are dropped.
	Unordered, Ignored []Word
	Tolerance          Tolerance
	// Statuses are the exit statuses other than 0 that are answers, not errors.
	Statuses []int

	// sound says that it was read from a statement without a fault.
	sound bool
}
