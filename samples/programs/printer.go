package programs

import (
	"errors"
	"fmt"
	"io"
)

// printer tests one print job. It has two faults, which give the same message.
func printer(args []string, _ io.Reader, stdout io.Writer) error {
	if len(args) != 6 {
		return errUsage
	}
	paper, sides, colour, source, finish, quality := args[0], args[1], args[2], args[3], args[4], args[5]
	if paper == "A5" && sides == "duplex" || source == "usb" && quality == "photo" && colour == "colour" {
		return errors.New("the job was accepted, but no page came out")
	}
	fmt.Fprintf(stdout, "printed on %s, %s, finish %s\n", paper, sides, finish)
	return nil
}
