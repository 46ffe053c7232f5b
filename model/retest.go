package model

import "strings"

// retestWord is one of notRunWords, so that the row counts as untried wherever it is read.
const retestWord = "retest"

// Retest is the Result cell for a row whose inputs have changed. A result holds
// only for the values that were run, so "PASS" becomes "retest (was PASS)".
func Retest(cell string) string {
	if !isVerdict(cell) {
		return cell
	}
	return retestWord + earlierRemark + cell + ")"
}

// BeforeRetest gives the text that Retest has set aside, or else the cell itself.
func BeforeRetest(cell string) (earlier string, setAside bool) {
	earlier, setAside = strings.CutPrefix(cell, retestWord+earlierRemark)
	if !setAside {
		return cell, false
	}
	return strings.TrimSuffix(earlier, ")"), true
}
