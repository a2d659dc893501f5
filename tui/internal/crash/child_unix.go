//go:build unix

package crash

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"syscall"

	"golang.org/x/sys/unix"
)

// watcherVariable makes the program a watcher, and gives it the descriptors of the status and the socket.
const watcherVariable = "ECS_SANDBOX_WATCHER"

// A watcher that is a child does all its work in init. So it never runs the user's main.
func init() {
	var statusDescriptor, socketDescriptor int
	if !takeVariable(watcherVariable, &statusDescriptor, &socketDescriptor) {
		return
	}
	if shared, err := mapStatus(statusDescriptor); err == nil {
		watchParent(shared, os.NewFile(uintptr(socketDescriptor), "watcher"))
	}
	os.Exit(0)
}

func watchParent(s status, socket *os.File) {
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTTOU)
	restoreTerminal := saveTerminal()
	_, _ = socket.WriteString("\n") // the parent waits for this before it changes the terminal

	// A small buffer keeps this from reading far ahead. The parent is then still blocked
	// in printing its other goroutines while the terminal is restored.
	output := bufio.NewReaderSize(socket, 16)
	r := readTraceback(output, os.Stderr).report(s)
	if s.has(screenFlag) {
		restoreTerminal()
		if r.cause == "" {
			r.cause = "killed, or ended by a call of os.Exit"
		}
		fmt.Fprint(os.Stderr, r.format(os.Stderr))
	}
	_, _ = io.Copy(io.Discard, output)
}

// watchFromChild starts a watcher if there is none, and sends it standard error until stop is called.
func watchFromChild() (stop func()) {
	if hasWatcher || os.Getenv(OffVariable) != "" {
		return func() {}
	}
	watcher, l, err := startWatcher()
	if err != nil {
		return func() {}
	}
	realStderr, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		shareStatus(l.status)
		debug.SetTraceback("all")
		// With the smallest buffer, a write waits until the watcher has read those before it.
		_ = unix.SetsockoptInt(int(l.watchedEnd.Fd()), unix.SOL_SOCKET, unix.SO_SNDBUF, 1)
		_ = unix.Dup2(int(l.watchedEnd.Fd()), unix.Stderr)
	}
	return func() {
		if err == nil {
			_ = unix.Dup2(realStderr, unix.Stderr)
			_ = unix.Close(realStderr)
		}
		// A process that the sim has started may hold the socket too, so closing it is not enough.
		_ = unix.Shutdown(int(l.watchedEnd.Fd()), unix.SHUT_WR)
		l.watchedEnd.Close()
		_ = watcher.Wait()
	}
}

func startWatcher() (*exec.Cmd, *link, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	l, err := newLink()
	if err != nil {
		return nil, nil, err
	}
	watcher := &exec.Cmd{
		Path: program, Args: os.Args[:1], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		ExtraFiles: []*os.File{l.statusFile, l.watcherEnd}, Env: append(os.Environ(), watcherVariable+"=3 4"),
	}
	err = watcher.Start()
	l.statusFile.Close()
	l.watcherEnd.Close()
	if err == nil {
		_, err = l.watchedEnd.Read(make([]byte, 1))
	}
	return watcher, l, err
}
