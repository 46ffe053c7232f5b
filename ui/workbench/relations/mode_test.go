package relations

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pairlab/ui/workbench"
	"pairlab/ui/workbench/screentest"
)

func sample(t *testing.T, name string) *screentest.Screen {
	t.Helper()
	for _, s := range Samples() {
		if s.Name == name {
			return screentest.Start(t, workbench.Config{Open: Open}, 80, 24, func(shell *workbench.Shell) error {
				return shell.Load(s.Source)
			})
		}
	}
	t.Fatal("no sample is named", name)
	return nil
}

// onDisk opens a file, in a working directory of its own, whose commands need sh.
func onDisk(t *testing.T, text string) *screentest.Screen {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("own.rel", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return screentest.Open(t, Open, 80, 24, "own.rel")
}

func wantFile(t *testing.T, path string, parts ...string) {
	t.Helper()
	data, err := os.ReadFile(path)
	for _, part := range parts {
		if err != nil || !strings.Contains(string(data), part) {
			t.Fatalf("%s lacks %q: %v\n%s", path, part, err, data)
		}
	}
}

func retype(s *screentest.Screen, text string) {
	s.Press("enter", "ctrl+u")
	s.Type(text)
	s.Press("enter")
}

const marking = `RUN "sh" "-c" "touch ran; echo $0" {x};
CASE c WITH [x] = 1;
ANCHOR c THEN [output] = 1;
RELATION up: STEP [x] BY 1 THEN NEW [output] > OLD [output];
`

func TestNothingRunsUntilTheCommandHasBeenShownAndAgreedTo(t *testing.T) {
	s := onDisk(t, marking)
	s.Want("not run", "nothing runs until you ask")
	s.Press("down", "space", "space", "R")
	s.Want("$ sh -c 'touch ran; echo $0' {x}", "run 2 checks")
	s.Press("esc")
	if _, err := os.Stat("ran"); err == nil {
		t.Fatal("the program ran unasked")
	}
	s.Press("R", "enter")
	s.Want("relations 1/1 passed", "up [✓ passed]")
	wantFile(t, "ran", "")
}

func TestARunFromTheWholeScreenShowsItsCounterexampleThere(t *testing.T) {
	s := sample(t, "preference")
	s.Press("w", "R", "enter")
	s.Want("OLD input", "penalty 5 ✗ penalty 0")
	s.WantNot("4 Checks")
	s.Press("esc", "4")
	s.Want("names [✗ failed]")
}

func TestCommandsThatDoNotFitTheQuestionAreListedFirst(t *testing.T) {
	s := onDisk(t, marking+`MUTANT long: RUN "echo"`+strings.Repeat(` "padding"`, 90)+` "the end";`)
	s.Press("R")
	s.Want("Read these", "'the end'")
	s.WantNot("run 2 checks")
	s.Press("esc", "R")
	s.Want("2 commands that you have seen listed", "run 2 checks")
}

func TestTheMutantTableAndItsCounterexamples(t *testing.T) {
	s := sample(t, "timetable")
	s.Press("R", "enter")
	s.Want("relations 3/3 passed", "mutants 3/3 killed", "constant neighbours always-a", "order ✓ passed · ● 2/10 ·")
	s.Press("down", "down", "right", "right")
	s.Want("kills neighbours", "» clash", "L2 P101 A 1 2 → L3 P101 A 1 6", "penalty null ✗ penalty 5")
	s.Press("3", "end")
	s.Want("» names", "L1 P101 A 1 2 → new2 new4 new1 1 2", "penalty 5 ✗ penalty 0")
	s.Resize(140, 40)
	s.Want("RELATION names: RENAME", "2 rows, shrunk from 3", "PERMUTE ROWS THEN SAME")
	s.Resize(60, 40)
	s.Want("→ new2 new4 new1 1 2", "✗ penalty 0")

	s.Resize(80, 24)
	s.Press("4", "space")
	s.Want("order – off", "mutants 2/3 killed", "survived", "falls short")
	s.Press("u")
	s.Want("mutants 3/3 killed")
	s.Press("2")
	s.Want("L2 P102 B 1 2")
}

func TestARelationIsEditedSwitchedOffAndRunAgain(t *testing.T) {
	s := onDisk(t, marking)
	s.Press("R", "enter", "down")
	retype(s, "RELATION up: STEP [x] BY 1 THEN NEW [output] =< 1")
	s.Want("=<")
	s.Press("esc")
	retype(s, "RELATION up: STEP [x] BY 1 THEN SAME")
	s.Want("out of date", "anchor c ✓ passed", "up [not run ]")
	s.Press("R", "enter")
	s.Want("✗ failed", "x 1 → x 2", "output 1 ✗ output 2")
	s.Press("space", "s")
	wantFile(t, "own.rel", "ANCHOR c THEN [output] = 1;\n# [off] RELATION up: STEP [x] BY 1 THEN SAME;\n")
	s.Press("u", "u", "s")
	wantFile(t, "own.rel", marking)
}

func TestAFileIsBuiltFromNothing(t *testing.T) {
	s := onDisk(t, "")
	s.Want("no program is named", "Press a to name the")
	for _, step := range [][2]string{{"1", `"echo" {x}`}, {"2", "c WITH [x] = 1"},
		{"4", "up: STEP [y] BY 1 THEN NEW [output] > OLD [output]"}} {
		s.Press(step[0], "a")
		s.Type(step[1])
		s.Press("enter")
	}
	s.Want("1 error", "✗ up", "no case has a column or setting [y]")
	s.Press("d", "a")
	s.Type("up: STEP x BY 1 THEN NEW output > OLD output")
	s.Press("enter")
	s.Want("there is no anchor")
	s.Press("3", "a", "enter", "R", "enter")
	s.Want("relations 1/1 passed", "mutants 0/1 killed", "bug1 survived")
}

func TestARunCanBeStopped(t *testing.T) {
	s := onDisk(t, strings.Replace(marking, "touch ran", "sleep 60", 1))
	s.Press("R")
	s.Hurried = true
	s.Press("enter")
	s.Want("running", "R stop the run")
	s.Hurried = false
	s.Press("R")
	s.Want("Stopped", "not run")
}

func TestASampleIsSavedWithItsTablesItsCounterexampleAndItsReport(t *testing.T) {
	t.Chdir(t.TempDir())
	s := sample(t, "preference")
	s.Press("H")
	s.Want("nothing has run yet")
	s.Press("R", "enter")
	s.Want("failed", "penalty went from 5 to 0")
	s.Press("Y", "s", "enter")
	s.Want("--replay preference.counterexamples/names")
	wantFile(t, "clean.tsv", "L2\tP102")
	wantFile(t, filepath.Join("preference.counterexamples", "names", "new.tsv"), "L1\tP101\tnew1")
	s.Press("H", "enter")
	wantFile(t, "preference.html", "penalty went from 5 to 0", "add WITH [prefer]")
}

func TestAWarningFromTheRunIsListed(t *testing.T) {
	s := onDisk(t, `RUN "echo" "[{x}]"; OUTPUT JSON [all] UNORDERED [all.ids]; CASE c WITH [x] = 1; ANCHOR c THEN SIZE [all] = 1;`)
	s.WantNot("warning")
	s.Press("R", "enter", "!")
	s.Want("no output had the field [all.ids]")
}

func TestAFileThatIsNotThereYetStartsEmpty(t *testing.T) {
	t.Chdir(t.TempDir())
	s := screentest.Open(t, Open, 80, 24, "new.rel")
	s.Want("new.rel is new")
	s.Want(`"./program"`)
	s.Press("a")
	s.Type(`RUN "./program" {input};`)
	s.Press("enter", "s")
	wantFile(t, "new.rel", `RUN "./program" {input};`)
}

func TestZoomedCasesShowTheRowsOfTheOneUnderTheCursor(t *testing.T) {
	s := sample(t, "timetable")
	s.Press("2", "z")
	s.WantNot("4 Checks")
	s.Want("id room teacher", "L2 P102 B 1 2")
}
