package process

import (
	"cmp"
	"os/exec"
	"path/filepath"
)

// WhyMissing says, as Run would, why the program is not there to be started; "" if it is.
func (c Command) WhyMissing() string {
	cmd, err := c.prepare()
	if err == nil {
		path := cmd.Path
		if !filepath.IsAbs(path) {
			// Join would clean away a leading ./, which keeps LookPath from searching.
			path = cmp.Or(c.Dir, ".") + string(filepath.Separator) + path
		}
		_, err = exec.LookPath(path)
	}
	if err != nil {
		return c.notStarted(err).Reason
	}
	return ""
}
