package programs

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"

	"pairlab/model/table"
)

type booking struct{ id, room, teacher, slot, day string }

type timetableScore struct {
	Rooms    int `json:"rooms"`
	Teachers int `json:"teachers"`
	// Penalty is null for a timetable with a clash.
	Penalty *int        `json:"penalty"`
	Clashes [][3]string `json:"clashes"`
}

// timetable counts a timetable's clashes and, if it has none, scores it.
func timetable(args []string, _ io.Reader, stdout io.Writer) error {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	bug, preferred := flags.String("bug", "", ""), flags.String("prefer", "", "")
	if flags.Parse(args) != nil || flags.NArg() != 1 || !slices.Contains([]string{"", "constant", "neighbours"}, *bug) {
		return errUsage
	}
	bookings, err := readBookings(flags.Arg(0))
	if err != nil {
		return err
	}
	reach := len(bookings)
	switch *bug {
	case "constant":
		bookings = []booking{{teacher: *preferred, day: "2"}, {teacher: *preferred, day: "6"}}
	case "neighbours":
		reach = 1
	}
	return json.NewEncoder(stdout).Encode(score(bookings, *preferred, reach))
}

func readBookings(path string) ([]booking, error) {
	names := []string{"id", "room", "teacher", "slot", "day"}
	sheet, err := table.ReadFile(path, table.Options{Columns: names})
	if err != nil {
		return nil, err
	}
	at := make([]int, len(names))
	for i, name := range names {
		if at[i] = sheet.Column(name); at[i] < 0 {
			return nil, fmt.Errorf("%s has no column %s", path, name)
		}
	}
	bookings := make([]booking, len(sheet.Rows))
	for i, row := range sheet.Rows {
		bookings[i] = booking{row[at[0]], row[at[1]], row[at[2]], number(row[at[3]]), number(row[at[4]])}
	}
	return bookings, nil
}

// number spells a slot or a day in one way, whether a spreadsheet wrote 2, 02 or 2.0.
func number(text string) string {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return fmt.Sprint(n)
	}
	return text
}

// score compares each booking with as many of the next as reach says.
func score(bookings []booking, preferred string, reach int) timetableScore {
	s, works := timetableScore{Clashes: [][3]string{}}, map[string]bool{}
	for i, a := range bookings {
		works[a.day] = works[a.day] || a.teacher == preferred
		for _, b := range bookings[i+1 : min(i+1+reach, len(bookings))] {
			if a.day != b.day || a.slot != b.slot {
				continue
			}
			if a.room == b.room {
				s.Rooms, s.Clashes = s.Rooms+1, append(s.Clashes, [3]string{"room", min(a.id, b.id), max(a.id, b.id)})
			}
			if a.teacher == b.teacher {
				s.Teachers, s.Clashes = s.Teachers+1, append(s.Clashes, [3]string{"teacher", min(a.id, b.id), max(a.id, b.id)})
			}
		}
	}
	if len(s.Clashes) == 0 {
		if s.Penalty = new(0); works["2"] && works["6"] {
			*s.Penalty = 5
		}
	}
	return s
}
