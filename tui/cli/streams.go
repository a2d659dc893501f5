package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/muesli/termenv"
	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// streams are standard output and standard error. Output reaches a file or a pipe exactly
// as it was written. Control codes are escaped on a terminal, and always in standard error,
// which people read. Any goroutine may write, and the two streams keep their order.
type streams struct {
	stdout, stderr *stream

	mu sync.Mutex
	// showingStatus is set while a line of progress waits to be overwritten.
	showingStatus bool
	// broken is closed once standard output has failed, and failure says how.
	broken  chan struct{}
	failure error
}

type stream struct {
	all      *streams
	file     *os.File
	buffer   *bufio.Writer
	terminal bool
	styles
}

func newStreams(stdout, stderr *os.File) *streams {
	s := &streams{broken: make(chan struct{})}
	open := func(file *os.File) *stream {
		onTerminal := term.IsTerminal(int(file.Fd()))
		hasColor := onTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		return &stream{s, file, bufio.NewWriterSize(file, 64<<10), onTerminal, styles{hasColor}}
	}
	s.stdout, s.stderr = open(stdout), open(stderr)
	return s
}

// enableEscapes makes a Windows console act on escape sequences, as other terminals always do.
func (s *streams) enableEscapes() (restore func()) {
	var restores []func() error
	for _, each := range []*stream{s.stdout, s.stderr} {
		if undo, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(each.file, termenv.WithProfile(termenv.ANSI))); err == nil {
			restores = append(restores, undo)
		}
	}
	return func() {
		for _, undo := range slices.Backward(restores) {
			_ = undo() // the program is ending
		}
	}
}

// Write never fails: a failure of standard output is reported by flush.
func (s *stream) Write(data []byte) (int, error) {
	if s.terminal || s == s.all.stderr {
		s.send([]byte(english.SafeLines(string(data))))
	} else {
		s.send(data)
	}
	return len(data), nil
}

// printStyled prints a line as it is. Each part that holds a user's text must come from one of the stream's [styles].
func (s *stream) printStyled(parts ...string) { s.send([]byte(strings.Join(parts, "") + "\n")) }

func (s *stream) send(data []byte) {
	all := s.all
	all.mu.Lock()
	defer all.mu.Unlock()
	if s == all.stderr {
		all.noteFailure(all.stdout.buffer.Flush())
	}
	if s.terminal {
		all.eraseStatus()
	}
	_, err := s.buffer.Write(data)
	if s == all.stderr {
		_ = s.buffer.Flush() // there is nowhere left to complain
	} else {
		all.noteFailure(err)
	}
}

func (s *streams) noteFailure(err error) {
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
	s.noteFailure(s.stdout.buffer.Flush())
	return s.failure
}

// showStatus shows a line on the terminal of standard error, until the next write or flush.
func (s *streams) showStatus(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteFailure(s.stdout.buffer.Flush())
	if width, _, err := term.GetSize(int(s.stderr.file.Fd())); err == nil && width > 1 {
		line = text.Truncate(line, width-1)
	}
	_, _ = io.WriteString(s.stderr.file, "\r"+line+"\x1b[K")
	s.showingStatus = true
}

func (s *streams) eraseStatus() {
	if s.showingStatus {
		_, _ = io.WriteString(s.stderr.file, s.lineEraser())
		s.showingStatus = false
	}
}

func (s *streams) lineEraser() string {
	if s.stderr.terminal {
		return "\r\x1b[K"
	}
	return ""
}

// printJSON prints plain data, on one line unless an indent is given.
func (s *stream) printJSON(data any, indent string) {
	encoder := json.NewEncoder(s)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(data); err != nil {
		panic(err) // Our own data always encodes, and Write never fails.
	}
}
