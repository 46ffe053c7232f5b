package html

import (
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"pairlab/engine/run/metamorphic"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
)

type (
	relationsBody struct {
		*verdict.Account
		Legend           string
		Checks           []checkLine
		Fates            []fateLine
		Data             []dataLine
		Faults, Killings []exampleSection
	}
	checkLine struct {
		Title, Text, Verdict, Tally, Idle, Link string
		Tone                                    tone
		Kills                                   []killCell
	}
	killCell struct {
		Text, Link string
		Killed     bool
	}
	fateLine struct {
		Name, Fate string
		Tone       tone
	}
	dataLine struct {
		Name, Shape string
		Uses        []metamorphic.Setting
	}
	exampleSection struct {
		*metamorphic.Example
		ID, Title, Origin string
		Lines             []verdict.Line
		Commands          []string
	}
)

// Relations writes the page for a run of a .rel file.
func Relations(a *verdict.Account) ([]byte, error) {
	body := relationsBody{
		Account:  a,
		Legend:   verdict.KillLegend,
		Faults:   exampleSections(a, a.Failures()),
		Killings: exampleSections(a, a.Kills()),
	}
	for i := range a.Results {
		body.Checks = append(body.Checks, checkLineOf(a, i))
	}
	for _, m := range a.Mutants {
		body.Fates = append(body.Fates, fateLine{m.Name, verdict.FateOf(m), toneOf(m.Fate() == metamorphic.Killed)})
	}
	for _, family := range a.Families {
		line := dataLine{Name: family.Name, Shape: verdict.Shape(family)}
		for _, use := range family.Uses() {
			line.Uses = append(line.Uses, metamorphic.Setting{Name: use.Name, Value: verdict.Values(use)})
		}
		body.Data = append(body.Data, line)
	}
	return page[relationsBody]{
		Title: filepath.Base(a.Path), Subtitle: "Metamorphic tests of " + process.Quote(a.File.Run.Words()),
		Figures: relationFigures(a), Body: body,
	}.render("relations.html")
}

func relationFigures(a *verdict.Account) []figure {
	share := func(part, whole int, label, note string) figure {
		return figure{Value: fmt.Sprintf("%d/%d", part, whole), Label: label, Note: note, Tone: toneOf(part == whole && whole > 0)}
	}
	passed := func(kind relation.Kind, label string) figure {
		note := fmt.Sprintf("%d failed, %d not exercised, %s", a.CountKind(kind, metamorphic.Failed),
			a.CountKind(kind, metamorphic.NotExercised), model.Plural(a.CountKind(kind, metamorphic.Errored), "error"))
		return share(a.CountKind(kind, metamorphic.Passed), a.CountKind(kind), label, note)
	}
	figures := []figure{passed(relation.RelationKind, "relations passed"), passed(relation.AnchorKind, "anchors passed")}
	if len(a.Mutants) > 0 {
		figures = append(figures, share(a.CountMutants(metamorphic.Killed), len(a.Mutants), "mutants killed",
			fmt.Sprintf("%d survived, %d not judged", a.CountMutants(metamorphic.Survived), a.CountMutants(metamorphic.NotJudged))))
	}
	note := fmt.Sprintf("%d to check for stability; seed %d", a.Repeats, a.Seed)
	return append(figures, figure{Value: humanize.Comma(int64(a.Runs)), Label: "runs", Note: note})
}

func checkLineOf(a *verdict.Account, index int) checkLine {
	r := a.Results[index]
	line := checkLine{
		Title: r.Check.Title(), Text: verdict.OneLine(r.Check.Statement), Tally: verdict.Tally(r), Link: exampleID(r.Example),
		Verdict: verdict.Glyph(r.Verdict()) + " " + string(r.Verdict()), Tone: toneOf(r.Verdict() == metamorphic.Passed),
	}
	if r.Verdict() == metamorphic.NotExercised {
		line.Tone, line.Idle = warn, verdict.WhyIdle(r)
	}
	for _, m := range a.Mutants {
		if m.Results != nil {
			kill := m.Results[index]
			line.Kills = append(line.Kills, killCell{verdict.Kill(kill), exampleID(kill.Example), kill.Failed > 0})
		}
	}
	return line
}

func exampleID(e *metamorphic.Example) string {
	if e == nil {
		return ""
	}
	return fmt.Sprintf("at%d-%s", e.Check.Span.Start, e.Mutant)
}

func exampleSections(a *verdict.Account, examples []*metamorphic.Example) (sections []exampleSection) {
	for _, e := range examples {
		sections = append(sections, exampleSection{
			e,
			exampleID(e),
			verdict.Kind(e) + " " + verdict.Subject(e),
			verdict.Origin(e),
			verdict.Sides(e),
			append(a.Direct(e), a.Replay(e)),
		})
	}
	return sections
}
