package expr

// NodeKind is what a node of the syntax tree stands for.
type NodeKind uint8

// The kinds of node, with what Text and Args hold.
const (
	BadNode        NodeKind = iota // stands in where the text has a fault
	FactorNode                     // Text is the name
	StringNode                     // Text is the content
	NumberNode                     // Text is the number as written, with its sign
	ArithmeticNode                 // Text is + - * / DIV or MOD; two Args, or one after a sign
	CountNode                      // Args are the conditions counted
	CustomNode                     // belongs to a Dialect
	CompareNode                    // Text is the relation; two Args
	InNode                         // Args are the subject, then the set; Text is "NOT" if negated
	LikeNode                       // Args are the subject and the pattern; Text is "NOT" if negated
	SignNode                       // Text is IsNegative or IsPositive; Args holds the factor, if named
	NotNode                        // one Arg
	AndNode                        // two or more Args
	OrNode                         // two or more Args
	IfNode                         // Args are the IF, the THEN and perhaps the ELSE part
)

// Node is a piece of the syntax tree. Start and End are byte offsets, and
// leave out the parentheses that enclose the node as a whole.
type Node struct {
	Kind       NodeKind
	Start, End int
	Text       string
	Args       []*Node
}

const (
	negated    = "NOT"
	isNegative = "IsNegative"
	isPositive = "IsPositive"
)

// IsCondition reports whether the node is true or false, rather than a value.
func (n *Node) IsCondition() bool { return n.Kind >= CompareNode }

// IsTerm reports whether the node is a single test, with no AND, OR or NOT around it.
func (n *Node) IsTerm() bool { return n.IsCondition() && n.Kind <= SignNode }

// IsLiteral reports whether the node is a string or a number.
func (n *Node) IsLiteral() bool { return n.Kind == StringNode || n.Kind == NumberNode }

// IsAddition reports whether the node is a comparison that PICT cannot read:
// one that calculates, counts or has no factor on its left.
func (n *Node) IsAddition() bool {
	if n.Kind != CompareNode {
		return false
	}
	return n.Args[0].Kind != FactorNode || n.Args[1].Kind != FactorNode && !n.Args[1].IsLiteral()
}

// Excludes reports whether a term is written in the negative: <>, NOT IN or NOT LIKE.
func (n *Node) Excludes() bool { return n.IsTerm() && (n.Text == negated || n.Text == "<>") }

// Walk visits the node and, where visit returns true, the nodes below it. A nil node has none.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}
