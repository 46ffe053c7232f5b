package file

import (
	"errors"
	"os"
	"syscall"
)

// mustStayInPlace reports whether a new file under the same name would leave a hard link behind.
func mustStayInPlace(f *os.File) bool {
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info) == nil && info.NumberOfLinks > 1
}

// descriptorOf never holds, as Windows has no names for a process's open files.
func descriptorOf(string) (int, bool) { return 0, false }

func writeStream(int, []byte) error { return errors.ErrUnsupported }
