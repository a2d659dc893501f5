package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// streams are standard output and standard error. Output goes to a file or a pipe
// exactly as written. On a terminal, and in standard error, which is for people wherever
// it goes, control codes are escaped. Any goroutine may write, and the two streams keep their order.
type streams struct {
	stdout, stderr *stream

	mu sync.Mutex
	// status is set while a line of progress waits to be overwritten.
	status bool
	// broken is closed once standard output has failed, and failure says how.
	broken  chan struct{}
	failure error
}

type stream struct {
	all      *streams
	file     *os.File
	buffer   *bufio.Writer
	terminal bool
}

func newStreams(stdout, stderr *os.File) *streams {
	s := &streams{broken: make(chan struct{})}
	open := func(file *os.File) *stream {
		return &stream{s, file, bufio.NewWriterSize(file, 64<<10), term.IsTerminal(int(file.Fd()))}
	}
	s.stdout, s.stderr = open(stdout), open(stderr)
	return s
}

// Write never fails: a failure of standard output is reported by flush.
func (s *stream) Write(data []byte) (int, error) {
	all := s.all
	all.mu.Lock()
	defer all.mu.Unlock()
	if s == all.stderr {
		all.check(all.stdout.buffer.Flush())
	}
	var err error
	if s.terminal {
		all.eraseStatus()
	}
	if s.terminal || s == all.stderr {
		_, err = s.buffer.WriteString(text.SafeLines(string(data)))
	} else {
		_, err = s.buffer.Write(data)
	}
	if s == all.stderr {
		_ = s.buffer.Flush() // there is nowhere left to complain
	} else {
		all.check(err)
	}
	return len(data), nil
}

func (s *streams) check(err error) {
	if err != nil && s.failure == nil {
		s.failure = fmt.Errorf("cannot write the output: %w", err)
		close(s.broken)
	}
}

// flush writes what is waiting, and reports whether standard output has ever failed.
func (s *streams) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eraseStatus()
	s.check(s.stdout.buffer.Flush())
	return s.failure
}

// showStatus shows a line on the terminal of standard error, until the next write or flush.
func (s *streams) showStatus(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.check(s.stdout.buffer.Flush())
	if width, _, err := term.GetSize(int(s.stderr.file.Fd())); err == nil && width > 1 {
		line = text.Truncate(line, width-1)
	}
	_, _ = io.WriteString(s.stderr.file, "\r"+line+"\x1b[K")
	s.status = true
}

func (s *streams) eraseStatus() {
	if s.status {
		_, _ = io.WriteString(s.stderr.file, s.lineEraser())
		s.status = false
	}
}

func (s *streams) lineEraser() string {
	if s.stderr.terminal {
		return "\r\x1b[K"
	}
	return ""
}
