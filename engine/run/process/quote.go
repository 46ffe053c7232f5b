package process

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// dialect is the quoting of one family of shells.
type dialect int

const (
	posix dialect = iota
	// windowsShells have double quotes as each program there reads them, and PowerShell's single quotes.
	windowsShells
)

func usersDialect() dialect {
	if runtime.GOOS == "windows" {
		return windowsShells
	}
	return posix
}

// Split reads a typed command line. Quotes, backslashes and ~/ work as in the user's shell.
// Nothing else is expanded, and # starts no comment, so no typed word is dropped.
func Split(line string) ([]string, error) { return usersDialect().split(line) }

var (
	errOpenQuote   = errors.New("a quote is not closed, or a backslash ends the line")
	shellOperators = []string{"|", "||", "&&", ";", "&", "<", ">", ">>", "2>", "2>&1"}
)

func (d dialect) split(line string) (args []string, err error) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimLeft(line, " \t\r\n") {
		word, rest, err := d.word(line)
		if err != nil {
			return nil, err
		}
		typed := line[:len(line)-len(rest)]
		if slices.Contains(shellOperators, typed) {
			return nil, fmt.Errorf("there is no shell to read %s; put the command in a script, or quote it after sh -c", typed)
		}
		if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
			word = home + word[1:]
		}
		args, line = append(args, word), rest
	}
	if len(args) == 0 {
		return nil, errNoProgram
	}
	return args, nil
}

// word reads the first argument of a line.
func (d dialect) word(line string) (word, rest string, err error) {
	var (
		text  []byte
		quote byte // the quote that is open, if any
	)
	for i := 0; i < len(line); i++ {
		c, after := line[i], line[i+1:]
		switch {
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			return string(text), line[i:], nil
		case quote == 0 && (c == '"' || c == '\'' && (d == posix || i == 0)):
			quote = c
		case c == quote && d == windowsShells && strings.HasPrefix(after, string(c)): // a doubled quote stands for one
			text, i = append(text, c), i+1
		case c == quote && quote != 0:
			quote = 0
		case c != '\\' || quote == '\'':
			text = append(text, c)
		case d == windowsShells:
			// Backslashes are special only in a run that ends at a double quote.
			if strings.HasPrefix(strings.TrimLeft(after, `\`), `"`) {
				i++
			}
			text = append(text, line[i])
		case after == "":
			return "", "", errOpenQuote
		default:
			if quote == 0 || strings.IndexByte("$`\"\\", after[0]) >= 0 {
				i++
			}
			text = append(text, line[i])
		}
	}
	if quote != 0 {
		return "", "", errOpenQuote
	}
	return string(text), "", nil
}

// Quote joins arguments into a line that the user's shell would split into the same ones.
func Quote(args []string) string { return usersDialect().quote(args) }

func (d dialect) quote(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		switch {
		case arg != "" && !strings.ContainsFunc(arg, d.needsQuotes):
			quoted[i] = arg
		case d == posix:
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		default:
			parts := strings.Split(arg, `"`)
			for j, part := range parts {
				parts[j] = part + part[len(strings.TrimRight(part, `\`)):] // doubles the backslashes before a quote
			}
			quoted[i] = `"` + strings.Join(parts, `""`) + `"`
		}
	}
	return strings.Join(quoted, " ")
}

func (d dialect) needsQuotes(r rune) bool {
	return !isWordRune(r) && !strings.ContainsRune("-+=.:/@%{}", r) && (d == posix || r != '\\')
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
