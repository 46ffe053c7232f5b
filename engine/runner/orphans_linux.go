package runner

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A daemon leaves its process group, so killing the group misses it. While any
// command runs, this process is a "subreaper": such orphans become its children.
// They cannot be told from a command that still runs, so they are ended each
// time that none does.
var adoption struct {
	sync.Mutex
	running int
	// spared are the children that this process had before.
	spared []int
}

// adoptOrphans is called before a command starts, and endOrphans after it.
func adoptOrphans(attr *syscall.SysProcAttr) {
	attr.Pdeathsig = syscall.SIGKILL
	adoption.Lock()
	defer adoption.Unlock()
	if adoption.running++; adoption.running == 1 {
		adoption.spared = detachedChildren()
		setSubreaper(1)
	}
}

func endOrphans() {
	adoption.Lock()
	defer adoption.Unlock()
	if adoption.running--; adoption.running > 0 {
		return
	}
	// Killing an orphan hands us its children in turn.
	for killed := true; killed; {
		killed = false
		for _, pid := range detachedChildren() {
			if !slices.Contains(adoption.spared, pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				reap(pid)
				killed = true
			}
		}
	}
	setSubreaper(0)
}

func setSubreaper(on uintptr) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, on, 0, 0, 0) // without it, the group is still killed
}

// detachedChildren lists our children in other sessions than ours, which leaves
// out an editor or a clipboard tool.
func detachedChildren() []int {
	err := unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil)
	if errors.Is(err, unix.ECHILD) {
		return nil // the usual case, at the cost of one system call
	}
	ourSession, _ := unix.Getsid(0)
	entries, _ := os.ReadDir("/proc")
	var children []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if session, err := unix.Getsid(pid); err == nil && session != ourSession && parentOf(pid) == os.Getpid() {
			children = append(children, pid)
		}
	}
	return children
}

// parentOf reads "pid (name) state parent ..."; it is 0 for a process that has gone.
func parentOf(pid int) int {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) < 2 {
		return 0
	}
	parent, _ := strconv.Atoi(string(fields[1]))
	return parent
}
