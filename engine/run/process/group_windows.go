package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object: a command and the processes that it starts. Windows
// kills them when the handle closes, which it does even if this process is killed.
type group struct {
	job     windows.Handle
	cmd     *exec.Cmd
	waitErr error
}

// startGroup starts the command suspended, so that it starts nothing before it is in the job.
func startGroup(cmd *exec.Cmd) (*group, error) {
	if err := checkBatchArguments(cmd); err != nil {
		return nil, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job, cmd: cmd}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err = cmd.Start(); err == nil {
		if err = g.admit(cmd.Process.Pid); err == nil {
			return g, nil
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	_ = g.close()
	return nil, err
}

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// admit puts a suspended process in the job and lets it go on.
func (g *group) admit(pid int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION // no dialog after a crash
	if _, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// askToStop kills: Windows has no request that every kind of program understands.
func (g *group) askToStop() { g.kill() }

func (g *group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

func (g *group) awaitLeader() { g.waitErr = g.cmd.Wait() }

func (g *group) close() error {
	_ = windows.CloseHandle(g.job)
	return g.waitErr
}

// checkBatchArguments refuses what would not stay one plain argument: Windows
// runs a batch file through cmd.exe, which no quoting makes safe.
func checkBatchArguments(cmd *exec.Cmd) error {
	extension := strings.ToLower(filepath.Ext(cmd.Path))
	if (extension == ".bat" || extension == ".cmd") && strings.ContainsAny(strings.Join(cmd.Args[1:], ""), "&|<>^%!\"\r\n") {
		return errors.New(`a batch file would take & | < > ^ % ! or " in an argument as commands; ` +
			`read the values from the environment`)
	}
	return nil
}

// crashOf knows a crash by its exit code, which is an NTSTATUS error.
func crashOf(state *os.ProcessState) (string, bool) {
	code := uint32(state.ExitCode())
	return fmt.Sprintf("exception 0x%08X", code), code>>28 == 0xC
}
