package verdict

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/file"
)

// savedName is the file, in a counterexample's folder, that names the rest.
const savedName = "counterexample.json"

// FolderFor is where a .rel file's counterexamples go by default, in the working directory.
func FolderFor(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".counterexamples"
}

// Save gives each counterexample a folder of its own below the given one. It
// holds both tables, and the settings, the outputs and the command that replays it.
func (a *Account) Save(parent string, examples []*metamorphic.Example) error {
	taken := map[string]int{}
	for _, e := range examples {
		if !e.Check.IsAnchor() && len(halves(e)) < 2 {
			continue // the change itself failed, so there is no pair to replay
		}
		// Names hold only letters, digits, - and _, and a point within a number.
		name := strings.TrimSuffix(strings.ReplaceAll(e.Check.Title(), " ", "@")+"+"+e.Mutant, "+")
		if taken[model.Fold(name)]++; taken[model.Fold(name)] > 1 {
			name += fmt.Sprintf("@%d", taken[model.Fold(name)])
		}
		a.Saved[e] = filepath.Join(parent, name)
		if err := a.save(e, a.Saved[e]); err != nil {
			delete(a.Saved, e)
			return fmt.Errorf("cannot save the counterexample: %w", err)
		}
	}
	return nil
}

func (a *Account) save(e *metamorphic.Example, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, h := range halves(e) {
		if h.input.Table != nil {
			if err := file.Save(filepath.Join(folder, h.fileName()), h.input.Data); err != nil {
				return err
			}
		}
	}
	data, err := encode(a.exampleJSON(e))
	if err != nil {
		return err
	}
	return file.Save(filepath.Join(folder, savedName), data)
}

// savedExample is what replaying reads of an exampleJSON.
type savedExample struct {
	Check, Mutant, Case, Change string
	MadeBy                      string `json:"made_by"`
	Row                         int
	Names                       map[string]string
	Old, New                    savedSide
}

type savedSide struct {
	Settings []metamorphic.Setting
	File     string
}

func (s savedSide) read(folder string, encoding file.Encoding) (in metamorphic.Input, err error) {
	if s.File != "" {
		path := filepath.Join(folder, filepath.Base(s.File))
		data, err := file.Read(path)
		if err != nil {
			return in, err
		}
		if in, err = metamorphic.ReadInput(path, data, encoding); err != nil {
			return in, err
		}
	}
	in.Settings = s.Settings
	return in, nil
}

// ReplayFolder runs the program, as it is now, on a saved counterexample.
func ReplayFolder(ctx context.Context, plan *metamorphic.Plan, o metamorphic.Options, path, folder string) (*Account, error) {
	if filepath.Base(folder) == savedName {
		folder = filepath.Dir(folder)
	}
	data, err := file.Read(filepath.Join(folder, savedName))
	if err != nil {
		return nil, err
	}
	var saved savedExample
	if err := json.Unmarshal(data, &saved); err != nil || saved.Check == "" {
		return nil, fmt.Errorf("%s: this is not a counterexample as pairlab saves it; run the relation again",
			filepath.Join(folder, savedName))
	}
	before, oldErr := saved.Old.read(folder, plan.Place.Encoding)
	after, newErr := saved.New.read(folder, plan.Place.Encoding)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	pair := metamorphic.Pair{Old: before, New: after, Change: saved.Change, Row: max(saved.Row-1, metamorphic.NoRow),
		Names: saved.Names}
	report, err := plan.Replay(ctx, o,
		metamorphic.Saved{Pair: pair, Check: saved.Check, Mutant: saved.Mutant, Case: saved.Case, MadeBy: saved.MadeBy})
	if err != nil {
		return nil, err
	}
	account := NewAccount(report, path)
	account.replayed = true
	for _, e := range account.Failures() {
		// The folder does not hold a pair that an edited relation has made afresh.
		if e.Check.IsAnchor() || e.Check.Change.Text == saved.MadeBy {
			account.Saved[e] = folder
		}
	}
	return account, nil
}
