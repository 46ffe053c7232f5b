package model

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Outcome is what happened when a row was tried.
type Outcome uint8

// The outcomes. A Flaky row has both passed and failed.
const (
	NotRun Outcome = iota
	Passed
	Failed
	Flaky
)

// String names the outcome in a sentence.
func (o Outcome) String() string { return [...]string{"not run", "passed", "failed", "flaky"}[o] }

// spelling is one team's pair of words for a Result column.
type spelling struct{ pass, fail string }

// spellings begins with pairlab's own. Where pairs share a word, the first is written.
var spellings = []spelling{
	{"pass", "fail"}, {"passed", "failed"}, {"ok", "ng"}, {"ok", "nok"}, {"ok", "ko"}, {"ok", "not ok"},
	{"✓", "✗"}, {"✔", "✘"}, {"✅", "❌"}, {"☑", "☒"}, {"√", "✕"}, {"✓", "✖"}, {"○", "×"}, {"〇", "×"}, {"◯", "×"},
	{"p", "f"}, {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"success", "failure"}, {"succeeded", "failed"},
	{"passing", "failing"}, {"green", "red"}, {"good", "bad"}, {"合格", "不合格"}, {"成功", "失敗"}, {"通过", "失败"},
	{"bestanden", "fehlgeschlagen"}, {"bestanden", "nicht bestanden"}, {"aprobado", "fallido"}, {"réussi", "échoué"},
	{"пройден", "провален"}, {"пройден", "не пройден"},
}

var (
	otherFailures = []string{"error", "timeout", "timed out", "crash", "crashed", "not passed", "不通过", "未通过"}
	skipWords     = []string{"skip", "skipped", "跳过"}
	notRunWords   = []string{
		"", "-", "–", "—", "?", "not run", "notrun", "not tested", "untested", "n/a", "na",
		"blocked", "pending", "todo", "to do", "tbd", "未実施", "no run", "n/t", "not executed",
		"unexecuted", "not completed", "not started", "not applicable", "in progress", "retest", "未执行", "未测试", "阻塞",
	}
)

// ParseOutcome reads a Result cell in any letter case, with or without a remark
// after it, as in "FAIL: wrong total". It reports false for text that it does
// not know, such as 0 and 1, which people use both ways round.
func ParseOutcome(cell string) (Outcome, bool) {
	word := outcomeWord(cell)
	if mark, found := leadingMark(word); found {
		return ParseOutcome(mark)
	}
	outcome, known := outcomeWords[word]
	return outcome, known
}

var outcomeWords = func() map[string]Outcome {
	words := map[string]Outcome{Flaky.String(): Flaky}
	for _, s := range spellings {
		words[s.pass], words[s.fail] = Passed, Failed
	}
	for outcome, others := range map[Outcome][]string{Failed: otherFailures, NotRun: slices.Concat(notRunWords, skipWords)} {
		for _, word := range others {
			words[word] = outcome
		}
	}
	return words
}()

// leadingWords finds the result that starts a sentence, as in "failed on login" or "not tested yet".
// It finds none where the rest may take that back, as in "ok but fails on Safari".
func leadingWords(text string) (string, bool) {
	const longest = 2
	words := strings.Fields(text)
	for n := min(longest, len(words)-1); n > 0; n-- {
		start := strings.Join(words[:n], " ")
		outcome, known := outcomeWords[start]
		if !known || len(start) < 2 || start[0] > '~' && len([]rune(start)) == 1 || slices.Contains(vagueWords, start) {
			continue
		}
		doubtful := func(word string) bool { return strings.HasPrefix(word, "fail") || slices.Contains(doubtWords, word) }
		return start, outcome != Passed || !slices.ContainsFunc(words[n:], doubtful)
	}
	return "", false
}

var doubtWords = []string{"but", "except", "not", "or", "if", "unless", "ng", "nok"}

// vagueWords are verdicts in a column of results, but ordinary values in many another.
var vagueWords = []string{
	"p", "f", "yes", "no", "y", "n", "true", "false", "success", "failure", "green", "red", "good", "bad",
	"error", "timeout", "timed out", "crash", "crashed",
}

// IsPlainVerdict reports whether a cell is a pass or a failure in words that could hardly mean anything else.
func IsPlainVerdict(cell string) bool {
	outcome, _ := ParseOutcome(cell)
	return outcome != NotRun && !slices.Contains(vagueWords, outcomeWord(cell))
}

// AsksToSkip reports whether a Result cell says that its row is not to be run.
func AsksToSkip(cell string) bool { return slices.Contains(skipWords, outcomeWord(cell)) }

// leadingMark finds the symbol before a remark, as in "✓ saved once".
func leadingMark(word string) (string, bool) {
	mark, rest, found := strings.Cut(word, " ")
	return mark, found && len([]rune(mark)) == 1 && mark[0] > '~' && rest != ""
}

// earlierRemark introduces a cell that a new result has replaced.
const earlierRemark = " (was "

// Over is the text for a cell that gets this outcome, which the column spells as
// word. A remark is never lost: "FAIL: bug 7" becomes "PASS (was FAIL: bug 7)",
// and comes back when the row fails again.
func (o Outcome) Over(cell, word string) string {
	if was, _ := ParseOutcome(cell); was == o {
		return cell
	}
	if now, earlier, found := strings.Cut(cell, earlierRemark); found && !hasRemark(now) && strings.HasSuffix(earlier, ")") {
		cell = strings.TrimSuffix(earlier, ")")
		if was, known := ParseOutcome(cell); known && was == o {
			return cell
		}
	} else if _, known := ParseOutcome(cell); known && !hasRemark(cell) {
		return word
	}
	return cmp.Or(word, o.String()) + earlierRemark + cell + ")"
}

func hasRemark(cell string) bool {
	word := outcomeWord(cell)
	_, marked := leadingMark(word)
	return marked || word != plainWord(cell)
}

// outcomeWord strips a cell of its remark, letter case, width and emoji style.
func outcomeWord(cell string) string {
	word := plainWord(cell)
	if end := strings.IndexAny(word, ":;,(\n\t"); end > 0 {
		word = word[:end]
	}
	word, _, _ = strings.Cut(word, " - ")
	word = plainWord(word)
	if _, known := outcomeWords[word]; !known {
		if start, found := leadingWords(word); found {
			return start
		}
	}
	return word
}

func plainWord(text string) string {
	text = strings.ReplaceAll(norm.NFKC.String(text), "\ufe0f", "")
	return strings.ToLower(strings.TrimRight(strings.TrimSpace(text), ".!"))
}

// Cell spells the outcome for a Result column, in the words and letter case of
// the cells that the column already has. NotRun is a blank.
func (o Outcome) Cell(column []string) string {
	switch o {
	case NotRun:
		return ""
	case Flaky:
		return o.String()
	}
	for _, cell := range column {
		word := outcomeWord(cell)
		at := slices.IndexFunc(spellings, func(s spelling) bool { return word == s.pass || word == s.fail })
		if at >= 0 {
			return inCaseOf(strings.TrimSpace(cell), spellings[at].word(o))
		}
	}
	return spellings[0].word(o)
}

func (s spelling) word(o Outcome) string {
	if o == Passed {
		return s.pass
	}
	return s.fail
}

// inCaseOf writes a lower-case word as "WORD", "Word" or "word", as the example begins.
func inCaseOf(example, word string) string {
	capital := func(i int) bool { return example[i] >= 'A' && example[i] <= 'Z' }
	switch {
	case !capital(0):
		return word
	case len(example) == 1 || capital(1):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
