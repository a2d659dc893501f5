//go:build unix

package crash

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"
)

// A link joins the two processes: a file that holds the status, and a pair of sockets.
type link struct {
	statusFile             *os.File
	status                 status
	watcherEnd, watchedEnd *os.File
}

func newLink() (*link, error) {
	file, err := os.CreateTemp("", "ecs-sandbox-*")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name())
	// Writing it now makes a full disk an error here, and not a fault in the mapped memory.
	_, writeErr := file.Write(make([]byte, statusSize))
	shared, mapErr := mapStatus(int(file.Fd()))
	sockets, socketErr := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err := cmp.Or(writeErr, mapErr, socketErr); err != nil {
		return nil, err
	}
	unix.CloseOnExec(sockets[0])
	unix.CloseOnExec(sockets[1])
	return &link{file, shared, os.NewFile(uintptr(sockets[0]), "watcher"), os.NewFile(uintptr(sockets[1]), "watched")}, nil
}

// close is for the watcher, once the other process has ended.
func (l *link) close() {
	_ = unix.Munmap(l.status)
	l.statusFile.Close()
	l.watcherEnd.Close()
}

func mapStatus(descriptor int) (status, error) {
	return unix.Mmap(descriptor, 0, statusSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}

// shareStatus moves this process's status to where the watcher sees it.
func shareStatus(shared status) {
	process.Lock()
	defer process.Unlock()
	copy(shared, process.status)
	process.status = shared
}

// takeVariable reads the numbers in an environment variable, and hides it from any child.
func takeVariable(name string, numbers ...any) bool {
	_, err := fmt.Sscan(os.Getenv(name), numbers...)
	_ = os.Unsetenv(name)
	return err == nil
}

// resetModes undoes all that the sandbox asks of a terminal.
const resetModes = "\x18" + // ends a sequence that was cut off
	"\x1b[?2026l" + // synchronized output
	"\x1b[<u\x1b[<u\x1b[>4;0m\x1b[?9001l" + // the keyboard protocols
	"\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l" + // mouse, focus and paste
	"\x1b[?1l\x1b>\x1b[?7h\x1b[0m\x1b[?25h" + // keypad, wrapping, colours and cursor
	"\x1b[23;2t\x1b[?1049l" // the title and the alternate screen

// saveTerminal returns a function that puts the terminal back as it is now. The sandbox
// runs only where standard input and output are the terminal.
func saveTerminal() (restore func()) { return saveModes(os.Stdin, os.Stdout) }

func saveModes(input, output *os.File) (restore func()) {
	saved, err := term.GetState(input.Fd())
	if err != nil {
		return func() {}
	}
	return func() {
		signal.Ignore(syscall.SIGTTOU) // the shell may have the terminal again
		_, _ = io.WriteString(output, resetModes)
		// If it is no longer raw, the shell has already set modes of its own, which stay.
		// This only looks, since the sandbox may be giving the terminal back at the same moment.
		if now, err := term.GetState(input.Fd()); err == nil && now.Lflag&unix.ISIG == 0 && now.Oflag&unix.OPOST == 0 {
			_ = term.Restore(input.Fd(), saved) // a terminal that is gone needs nothing
		}
	}
}
