//go:build unix

package file

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// mustStayInPlace reports whether a new file under the same name would have another owner, or leave a hard link behind.
func mustStayInPlace(f *os.File) bool {
	var stat syscall.Stat_t
	return syscall.Fstat(int(f.Fd()), &stat) == nil &&
		(stat.Nlink > 1 || int(stat.Uid) != os.Geteuid() || int(stat.Gid) != os.Getegid())
}

// descriptorOf recognises the names of this process's open files. Opening one again would start it from the top.
func descriptorOf(path string) (int, bool) {
	switch folder, name := filepath.Split(filepath.Clean(path)); {
	case folder+name == "/dev/stdout":
		return syscall.Stdout, true
	case folder+name == "/dev/stderr":
		return syscall.Stderr, true
	case folder == "/dev/fd/" || folder == "/proc/self/fd/":
		descriptor, err := strconv.Atoi(name)
		return descriptor, err == nil
	}
	return 0, false
}

func writeStream(descriptor int, data []byte) error {
	duplicate, err := syscall.Dup(descriptor)
	if err != nil {
		return err
	}
	stream := os.NewFile(uintptr(duplicate), "")
	_, err = stream.Write(data)
	return errors.Join(err, stream.Close())
}
