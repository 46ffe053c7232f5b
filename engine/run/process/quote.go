package process

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/google/shlex"
)

// Split reads a typed command line, in which quotes group words as in a shell.
func Split(line string) ([]string, error) {
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`) // there it separates folders
	}
	args, err := shlex.Split(line)
	if err != nil {
		return nil, errors.New("a quote is not closed, or a backslash ends the line")
	}
	if len(args) == 0 {
		return nil, errNoProgram
	}
	for _, operator := range []string{"|", "||", "&&", ";", "&", "<", ">", ">>", "2>&1"} {
		if slices.Contains(args, operator) && slices.Contains(strings.Fields(line), operator) {
			return nil, fmt.Errorf("there is no shell to read %s; put the command in a script, or quote it after sh -c", operator)
		}
	}
	return args, nil
}

// Quote joins arguments into a line that a POSIX shell would split into the same ones.
func Quote(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if arg == "" || strings.ContainsFunc(arg, needsQuotes) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("-+=.:/@%{}", r) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
