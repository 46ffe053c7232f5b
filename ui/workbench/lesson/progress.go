package lesson

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"pairlab/ui/workbench"
)

// Progress says how far each lesson has been taken.
type Progress map[string]Bookmark

// Bookmark is the progress in one lesson.
type Bookmark struct {
	// Step is where to go on, from 0.
	Step     int  `json:"step"`
	Finished bool `json:"finished"`
}

// ReadProgress reads the file of progress. Progress is only a help, so a file that cannot be read counts as none.
func ReadProgress(path string) Progress {
	var progress Progress
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &progress) != nil || progress == nil {
		return Progress{}
	}
	return progress
}

// Of is the progress in a lesson.
func (p Progress) Of(l *Lesson) Bookmark {
	mark := p[l.key()]
	if mark.Step < 0 || mark.Step >= len(l.Steps) {
		mark.Step = 0
	}
	return mark
}

// key is a built-in lesson's name, or any other's path.
func (l *Lesson) key() string {
	if path, err := filepath.Abs(l.File); err == nil && l.Name == "" {
		return path
	}
	return l.Name
}

// Resume starts a lesson at the step where it was left.
func Resume(shell *workbench.Shell, l *Lesson) error {
	step := ReadProgress(shell.ProgressFile()).Of(l).Step
	err := StartAt(shell, l, step)
	if player, ok := shell.Guide().(*Player); ok && err == nil && step > 0 {
		player.script.acts = append(player.script.acts,
			func() { shell.Say("You left this lesson here. Press " + stepsKey + " to choose another step.") })
	}
	return err
}

// keepPlace writes down the step on show when it changes. A finished lesson starts from its first step again,
// and so does an exercise, since its steps are the student's own work.
func (p *Player) keepPlace() {
	mark := Bookmark{Step: p.step, Finished: p.finished() && !p.shownAnswer}
	if p.finished() || p.lesson.Exercise {
		mark.Step = 0
	}
	path := p.shell.ProgressFile()
	if mark == p.kept || path == "" {
		return
	}
	p.kept = mark
	progress := ReadProgress(path)
	mark.Finished = mark.Finished || progress.Of(p.lesson).Finished
	progress[p.lesson.key()] = mark
	data, err := json.MarshalIndent(progress, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err != nil {
		p.shell.Warn("your place in the lesson cannot be saved: " + err.Error())
	}
}
