package expr

import "pairlab/model"

// Operator is the operation of an ArithmeticNode.
func (n *Node) Operator() model.Operator { return operatorOf(n) }
