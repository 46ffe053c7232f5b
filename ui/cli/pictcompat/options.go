package pictcompat

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
	"pairlab/model/pict"
)

// Usage describes the command line.
const Usage = `Usage: pict model [options]

Options:
 /o:N|max         - Order of combinations (default: 2)
 /d:C             - Separator between values (default: ,)
 /a:C             - Separator between aliases (default: |)
 /n:C             - Mark of a negative value (default: ~)
 /e:file          - Rows to start from
 /r[:N]           - Another suite: from seed N, or from the clock
 /f:text|json     - Output format (default: text)
 /c               - Letter case matters
 /s               - Statistics instead of rows
 --encoding NAME  - Encoding of the files (default: UTF-8)
`

var errUsage = errors.New("usage wanted")

type options struct {
	model, seedFile string
	reading         pict.Options
	encoding        file.Encoding
	order           model.Strength
	seed            uint16
	// random is set by /r, and approximate by /x, which adds a line to the statistics.
	random, approximate bool
	statistics, json    bool
}

func parseOptions(args []string) (options, error) {
	if len(args) == 0 || isHelp(args[0]) {
		return options{}, errUsage
	}
	o := options{model: args[0]}
	seen := map[byte]bool{}
	for i := 1; i < len(args); i++ {
		arg := args[i]
		if arg == "--encoding" && i+1 < len(args) {
			i++
			arg += "=" + args[i]
		}
		if name, ok := strings.CutPrefix(arg, "--encoding="); ok {
			o.encoding = file.Encoding(name)
			continue
		}
		if isHelp(arg) {
			return o, errUsage
		}
		if len(arg) < 2 || arg[0] != '/' && arg[0] != '-' {
			return o, fmt.Errorf("unknown option %s; options follow the model, and start with / or -", arg)
		}
		letter := strings.ToLower(arg[1:2])[0]
		if seen[letter] {
			return o, fmt.Errorf("option /%c is given twice; keep one", letter)
		}
		if seen[letter] = true; !o.set(letter, arg[2:]) {
			return o, fmt.Errorf("unknown or malformed option %s; pict /? lists the options", arg)
		}
	}
	return o, nil
}

func isHelp(arg string) bool { return arg == "/?" || arg == "-?" || arg == "--help" }

// set takes an option's letter and what follows it.
func (o *options) set(letter byte, rest string) (ok bool) {
	if rest == "" {
		return o.setSwitch(letter)
	}
	value, hasColon := strings.CutPrefix(rest, ":")
	if !hasColon || value == "" {
		return false
	}
	number, isNumber := expr.ParseFloat(strings.TrimSpace(value))
	switch letter {
	case 'o':
		if value == "max" {
			o.order = model.Exhaustive
			return true
		}
		o.order = model.Strength(min(number, math.MaxInt32))
		return isNumber && number >= 1
	case 'd':
		o.reading.Separator, ok = pict.ParseSeparator(value)
	case 'a':
		o.reading.AliasSeparator, ok = pict.ParseSeparator(value)
	case 'n':
		o.reading.NegativeMark, ok = pict.ParseSeparator(value)
		return ok && len(value) == 1
	case 'e':
		o.seedFile, ok = value, true
	case 'r':
		if o.random, ok = true, true; number > 0 && !math.IsInf(number, 0) {
			o.seed = uint16(math.Mod(number, math.MaxUint16+1))
		}
	case 'f':
		o.json = value == "json"
		return o.json || value == "text"
	case 'x':
		o.approximate = true
		return isNumber && number >= 1
	}
	return ok
}

func (o *options) setSwitch(letter byte) bool {
	switch letter {
	case 'c':
		o.reading.CaseSensitive = true
	case 's':
		o.statistics = true
	case 'r':
		o.random, o.seed = true, uint16(time.Now().UnixMicro())
	case 'x':
		o.approximate = true
	case 'p', 'v':
		// PICT's preview and trace: a complete suite comes quickly enough to serve for both.
	default:
		return false
	}
	return true
}
