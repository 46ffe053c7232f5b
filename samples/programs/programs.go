package programs

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// Program is one built-in program.
type Program struct {
	Name string
	// Usage shows its arguments, and Summary says what it does.
	Usage, Summary string
	run            func(args []string, stdin io.Reader, stdout io.Writer) error
}

// All lists the programs.
func All() []Program {
	return []Program{
		{"editor", "BROWSER LOCALE ROLE", "tests editing a page; one triple of browsers.pict fails", editor},
		{"printer", "PAPER SIDES COLOUR SOURCE FINISH QUALITY", "tests a print job; printer.pict hides two faults", printer},
		{"timetable", "[--bug constant|neighbours] --prefer TEACHER FILE", "counts the clashes of a timetable, and scores it", timetable},
		{"price", "[--bug typo] WEIGHT ZONE SPEED MEMBER", "prints what a parcel of shipping.pict costs", price},
	}
}

// CommandFor is the command that tests a sample model, whose factors are a
// program's arguments; nil if there is none.
func CommandFor(factors []string) []string {
	for _, p := range All() {
		if strings.EqualFold(p.Usage, strings.Join(factors, " ")) {
			command := []string{"pairlab", "sample", p.Name}
			for _, factor := range factors {
				command = append(command, "{"+factor+"}")
			}
			return command
		}
	}
	return nil
}

// errUsage is a program's answer to arguments that it cannot read.
var errUsage = errors.New("wrong arguments")

// Main runs the program that the first argument names. It returns 0, 1 if the
// program failed, or 2 if it was called wrongly.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	for _, p := range All() {
		if len(args) == 0 || args[0] != p.Name {
			continue
		}
		err := p.run(args[1:], stdin, stdout)
		switch {
		case err == nil:
			return 0
		case errors.Is(err, errUsage):
			fmt.Fprintf(stderr, "%v; usage: pairlab sample %s %s\n", err, p.Name, p.Usage)
			return 2
		}
		fmt.Fprintln(stderr, err)
		return 1
	}
	fmt.Fprint(stderr, "name one of these programs:\n", List())
	return 2
}

// List describes each program in two lines.
func List() string {
	var list []byte
	for _, p := range All() {
		list = fmt.Appendf(list, "  %s %s\n      %s\n", p.Name, p.Usage, p.Summary)
	}
	return string(list)
}
