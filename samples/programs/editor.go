package programs

import (
	"errors"
	"fmt"
	"io"
)

// editor tests that only an editor can save a page. Its fault needs three
// values at once, so a suite can cover every pair and miss it.
func editor(args []string, _ io.Reader, stdout io.Writer) error {
	if len(args) != 3 {
		return errUsage
	}
	switch browser, locale, role := args[0], args[1], args[2]; {
	case role == "editor":
		fmt.Fprintln(stdout, "saved once")
	case browser == "Chrome" && locale == "en":
		return errors.New("a viewer's edit was saved")
	default:
		fmt.Fprintln(stdout, "edit refused")
	}
	return nil
}
