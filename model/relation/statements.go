package relation

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/table"
)

const (
	// wholeOutput is the field of a file that does not name one.
	wholeOutput = "output"
	// statusField is the field that EXIT adds, and mostStatus the largest status that Unix has.
	statusField = "exit status"
	mostStatus  = 255
)

func (r *reader) command() Command {
	var c Command
	for !r.faulty() && (r.Token.Kind == expr.String || r.Is("{")) {
		if r.Is("{") {
			c.Args = append(c.Args, r.placeholder())
		} else {
			c.Args = append(c.Args, r.token(expr.String, "", ""))
		}
	}
	if ended := r.Is("TIMEOUT") || r.Is("EXIT") || r.Is(";") || r.Is("IF") || r.Is("THEN") ||
		r.atNextStatement(); c.Args == nil || !ended {
		r.want("an argument", `put each in quotes of its own, as in "./program" "--fast" {input}; there is no shell`)
	}
	if r.Accept("TIMEOUT") {
		var err error
		if c.Timeout, err = time.ParseDuration(strings.ToLower(r.joined())); err != nil || c.Timeout <= 0 {
			r.failAtLast("this is not a length of time", "write it as 500ms, 5s or 2m")
		}
	}
	if r.Is("EXIT") {
		r.Fail("EXIT belongs to OUTPUT", "write it as in OUTPUT JSON EXIT 0, 1;")
	}
	return c
}

func (r *reader) placeholder() Word {
	start := r.Token.Start
	for r.Next(); !r.Is("}") && !r.Is(";") && !r.Is("{") && r.Token.Kind != expr.End && !r.Token.FirstOnLine; {
		r.Next()
	}
	if !r.Accept("}") {
		r.failAtLast("this placeholder has no closing }", "write it as {name}")
	}
	at := r.since(start)
	return Word{r.text[at.Start:at.End], at}
}

func (r *reader) output() Output {
	o := Output{sound: true, Format: choose(r, "a format", AsJSON, AsNumber, AsLines, AsText, AsMatch)}
	switch {
	case o.Format == AsMatch:
		o.Pattern = r.pattern()
	case r.Token.Kind == expr.Name:
		o.Field = r.field().Text
	case o.Format != AsJSON:
		o.Field = wholeOutput
	}
	for {
		switch {
		case r.Accept("UNORDERED"):
			if o.Field != "" && r.Token.Kind != expr.Name {
				o.Unordered = append(o.Unordered, Word{Text: o.Field})
			} else {
				o.Unordered = append(o.Unordered, r.fields()...)
			}
		case r.Accept("IGNORE"):
			o.Ignored = append(o.Ignored, r.fields()...)
		case r.Accept("TOLERANCE"):
			o.Tolerance = r.tolerance()
		case r.Accept("EXIT"):
			for more := true; more; more = r.Accept(",") {
				if status := r.count("an exit status", 0, mostStatus); status != 0 {
					o.Statuses = append(o.Statuses, status)
				}
			}
		default:
			return o
		}
	}
}

// pattern takes its text as it stands, so that \d needs no second backslash.
func (r *reader) pattern() *regexp.Regexp {
	if r.Token.Kind != expr.String {
		r.want("a pattern in quotes", `write it as "total: (?P<total>\d+)"`)
		return nil
	}
	text := r.raw()
	pattern, err := regexp.Compile(strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(text[1 : len(text)-1]))
	if err != nil {
		r.Fail(err.Error(), "fix the pattern")
	} else if !slices.ContainsFunc(pattern.SubexpNames(), func(name string) bool { return name != "" }) {
		r.Fail("the pattern has no named group", `name each field, as in "total: (?P<total>\d+)"`)
	}
	r.Next()
	return pattern
}

func (r *reader) tolerance() Tolerance {
	amount, _ := r.number()
	if amount.Sign() < 0 {
		r.failAtLast("a tolerance cannot be negative", "leave out the sign")
	}
	if r.Accept("%") {
		return Tolerance{Amount: amount.Quo(amount, big.NewRat(100, 1)), Relative: true}
	}
	return Tolerance{Amount: amount}
}

func (r *reader) caseOf(s *Statement) *Case {
	s.Name = r.name("the case")
	r.Accept(":")
	c := &Case{Statement: s}
	switch {
	case r.Accept("DRAW"):
		r.draw(c)
	case r.Is("WITH"):
	case !r.Accept("FROM"):
		r.want("FROM, DRAW or WITH", `write it as in CASE small FROM "small.tsv" WITH [mode] = "fast";`)
	case !r.Accept("MODEL"):
		c.Table = r.path()
	default:
		if c.Model = r.path(); r.Accept("SUITE") {
			c.Suite = r.path()
		} else if r.Accept("STRENGTH") {
			c.Strength = r.strength()
		}
	}
	if r.Accept("WITH") {
		c.Settings = r.assignments(false)
	}
	return c
}

func (r *reader) strength() model.Strength {
	if r.Accept("MAX") {
		return model.Exhaustive
	}
	return model.Strength(r.count("the strength", 1, int(model.MaxStrength)))
}

func (r *reader) draw(c *Case) {
	const example = `DRAW 5 TABLES OF 3 TO 8 ROWS FROM MODEL "columns.pict"`
	d := &Draw{Tables: r.count("the number of tables", 1, MaxDrawnTables)}
	if !r.Accept("TABLE") {
		r.expect("TABLES", example)
	}
	r.expect("OF", example)
	d.LeastRows = r.count("the number of rows", 1, MaxDrawnRows)
	if d.MostRows = d.LeastRows; r.Accept("TO") {
		d.MostRows = r.count("the larger number of rows", d.LeastRows, MaxDrawnRows)
	}
	if d.Tables*d.MostRows > MaxDrawnRows {
		r.failAtLast(fmt.Sprintf("the tables could have over %s in all", model.Plural(MaxDrawnRows, "row")),
			"draw fewer or smaller ones")
	}
	if !r.Accept("ROW") {
		r.expect("ROWS", example)
	}
	r.expect("FROM", example)
	r.expect("MODEL", example)
	if c.Draw, c.Model = d, r.path(); r.Accept("KEY") {
		d.Key = r.field()
	}
	if r.Accept("AS") {
		d.Format = choose(r, "a format", table.TSV, table.CSV, table.JSON, table.XLSX)
	}
}

func (r *reader) check(s *Statement) *Check {
	check, example := &Check{Statement: s}, "ANCHOR small THEN [total] = 12;"
	if s.Kind == AnchorKind {
		s.Name = r.name("the anchor's case")
		r.Accept(":")
	} else {
		s.Name, example = r.name("the relation"), "RELATION order: PERMUTE ROWS THEN SAME;"
		r.expect(":", example)
		check.Change = r.change()
	}
	if r.Accept("IF") {
		check.If = r.condition()
	}
	r.expect("THEN", example)
	switch check.Then = r.condition(); {
	case s.Kind == AnchorKind && !readsOutput(check.Then.root):
		r.failAtLast("this anchor reads no output, so it tests nothing", "write it as in "+example)
	case s.Kind == RelationKind && !reads(check.Then.root, newField):
		r.failAtLast("this check does not read the new output, and a bare [name] is an input",
			"compare NEW [field] with OLD [field], or write SAME")
	}
	return check
}

func (r *reader) change() *Change {
	start := r.Token.Start
	c := &Change{Verb: choose(r, "a change", Permute, Rename, Drop, Add, Set, Vary, Step, Transform)}
	switch c.Verb {
	case Permute:
		r.expect("ROWS", "PERMUTE ROWS")
		c.EveryPair = r.Accept("PAIRWISE")
	case Drop:
		r.expect("ROW", "DROP ROW")
	case Add:
		if r.expect("ROW", "ADD ROW WITH [id] = FRESH"); r.Accept("WITH") {
			c.Values = r.assignments(true)
		}
	case Rename:
		for more := true; more; more = r.Accept("WITH") {
			c.Names = append(c.Names, r.fields()...)
		}
	case Set:
		c.Values = r.assignments(false)
	case Vary:
		if c.Names = []Word{r.field()}; r.Accept("UP") {
			c.Direction = Up
		} else if r.Accept("DOWN") {
			c.Direction = Down
		}
	case Step:
		c.Names = []Word{r.field()}
		r.expect("BY", "STEP [weight] BY 0.5")
		c.By, _ = r.number()
	case Transform:
		c.Command = r.command()
	}
	for _, a := range c.Values {
		c.Names = append(c.Names, a.Name)
	}
	c.Text = model.Squeezed(r.text[start:max(start, r.Last.End)])
	return c
}
