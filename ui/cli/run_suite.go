package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/run/harness"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/suite"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

// runSuite is the suite that a run works through, and where its results go.
type runSuite struct {
	*suite.Suite
	problem *engine.Problem
	name    string
	output  *output
	// quiet keeps the suite off stdout.
	quiet bool
	// sheet is nil unless the results go back into the suite's own file.
	sheet *table.Sheet
	file  disk.File
}

func (o *runOptions) load(cmd *cobra.Command, paths []string) (*runSuite, error) {
	s := &runSuite{name: filepath.Base(displayName(paths[0])), output: o.output, quiet: o.json}
	if len(paths) == 2 && o.output.format == "" && sameFile(paths[1], o.output.path) {
		o.output.path = ""
	}
	if err := errors.Join(o.output.check(paths...), o.junit.check(append(slices.Clip(paths), o.output.path)...)); err != nil {
		return nil, err
	}
	loaded, err := loadModelFile(cmd, paths[0])
	if err != nil {
		return nil, err
	}
	m := loaded.Model
	o.output.matrix = loaded.matrix
	strength := *o.strength
	if len(paths) == 2 {
		strength = 1 // only the rules are needed
	}
	if s.problem, err = engine.Compile(cmd.Context(), m, strength); err != nil {
		return nil, inFile(err, displayName(paths[0]))
	}
	if len(paths) == 2 {
		return s, s.read(cmd, paths[1])
	}
	generated, err := s.problem.Generate(cmd.Context(), engine.Options{})
	if err != nil {
		return nil, err
	}
	s.Suite = suite.Of(m, generated.Rows)
	return s, nil
}

func (s *runSuite) read(cmd *cobra.Command, path string) error {
	bound, sheet, err := readSuite(cmd, s.problem.Model, path)
	if err != nil {
		return err
	}
	s.Suite = withOutcomes(cmd, s.problem, openedSuite(cmd, bound, path), displayName(path))
	if err := checkRenamedColumns(s.Suite, displayName(path)); err != nil {
		return err
	}
	// A pipe cannot be written back to.
	if path == standardInput || !file.IsStored(path) || s.output.path != "" || s.output.format != "" {
		return nil
	}
	// Writing back must not replace text that is something else than a result.
	if faults := s.ResultFaults(); len(faults) > 0 {
		return faults.In(path)[0]
	}
	s.sheet = sheet
	s.file, _, err = disk.Open(path)
	return err
}

// checkWritable tries out the marks of the rows to run, so that a file which
// cannot take their results, as where the cells hold formulas, is refused at once.
func (s *runSuite) checkWritable(cmd *cobra.Command, h *harness.Harness) error {
	marked := h.Results().Table()
	if s.sheet == nil {
		return s.output.expectResults(cmd, s.Model, marked)
	}
	if _, err := s.sheet.Rewrite(marked); err != nil {
		return withWayOut(cmd, inFile(err, s.file.Path))
	}
	return nil
}

// saved reports whether the results go to a file.
func (s *runSuite) saved() bool { return s.sheet != nil || s.output.toFile() }

// save writes the results to their file, if they have one.
func (s *runSuite) save(cmd *cobra.Command, results *model.Table) error {
	if s.sheet == nil {
		if s.output.toFile() {
			return s.output.write(cmd, results)
		}
		return nil
	}
	data, err := s.sheet.Rewrite(results)
	if err != nil {
		return err
	}
	return s.file.Save(s.file.Path, data, false)
}

// finish saves the results or prints them. If the suite's file cannot take them, a new one does.
func (s *runSuite) finish(cmd *cobra.Command, results *model.Table) error {
	if !s.saved() && !s.quiet {
		return s.output.write(cmd, results)
	}
	err := s.save(cmd, results)
	if err == nil || s.sheet == nil {
		return err
	}
	if errors.Is(err, disk.ErrChanged) {
		err = fmt.Errorf("%s was changed during the run, and is left as it is", s.file.Path)
	}
	extension := filepath.Ext(s.file.Path)
	spare, spareErr := os.CreateTemp("", strings.TrimSuffix(filepath.Base(s.file.Path), extension)+"-*"+extension)
	if spareErr != nil || spare.Close() != nil {
		return err
	}
	data, spareErr := s.sheet.Rewrite(results)
	if spareErr != nil {
		data, spareErr = table.Write(results, s.sheet.Format)
	}
	if spareErr != nil || file.Save(spare.Name(), data) != nil {
		return err
	}
	return fmt.Errorf("%w\nthe results are in %s instead", err, spare.Name())
}

func (s *runSuite) howToGoOn() string {
	switch {
	case s.sheet != nil:
		return "the results so far are in " + s.file.Path + ", and the same call goes on from there"
	case s.output.toFile():
		return "to go on from here, give " + s.output.path + " as the suite"
	}
	return "to go on from here next time, name a suite file or add -o FILE"
}
