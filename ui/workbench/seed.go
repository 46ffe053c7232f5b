package workbench

import (
	"errors"
	"strconv"
	"strings"
)

// AskSeed prompts for a seed in place of the present one.
func (s *Shell) AskSeed(present uint64, hint string, set func(seed uint64)) {
	s.Ask(Prompt{Title: "Seed", Text: strconv.FormatUint(present, 10), Hint: hint, Accept: func(text string) error {
		seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
		if err != nil {
			return errors.New("a seed is a whole number, such as 42")
		}
		set(seed)
		return nil
	}})
}
