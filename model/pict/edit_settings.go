package pict

import (
	"slices"
	"strings"
)

func settingsLine(words ...string) string {
	return "# " + settingsMark + " " + strings.Join(words, " ")
}

// SetNegativesOnce writes /negatives:once into the settings line, or takes it out.
func (s *Source) SetNegativesOnce(once bool) (*Source, error) {
	if once && len(s.settings) == 0 {
		return s.noWorse(s.apply(s.insertLines(0, settingsLine(negativesOnce))))
	}
	var splices []splice
	for i, line := range s.settings {
		words := slices.DeleteFunc(settingsOf(trim(line.in(s.Text)[len("#"):])), func(word string) bool {
			return strings.EqualFold(word[1:], negativesOnce[1:])
		})
		if once && i == 0 {
			words = append(words, negativesOnce)
		}
		if len(words) == 0 {
			splices = append(splices, s.deleteLines(line))
		} else {
			splices = append(splices, splice{line, settingsLine(words...)})
		}
	}
	// The text decides from now on, whatever the caller asked for at first.
	given := s.given
	given.NegativesOnce = false
	return s.noWorse(Parse(spliced(s.Text, splices), given))
}
