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

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// streams are standard output and standard error. Output goes to a file or a pipe
// exactly as written. On a terminal, and in standard error, which is for people wherever
// it goes, control codes are escaped. Any goroutine may write, and the two streams keep their order.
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
	styles   styles
}

func newStreams(stdout, stderr *os.File) *streams {
	s := &streams{broken: make(chan struct{})}
	open := func(file *os.File) *stream {
		onTerminal := term.IsTerminal(int(file.Fd()))
		return &stream{s, file, bufio.NewWriterSize(file, 64<<10), onTerminal, newStyles(onTerminal)}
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

// printStyled prints a line whose parts come from the stream's styles. Any part that
// holds a user's text must pass through one, if only through plain, which escapes it.
func (s *stream) printStyled(parts ...string) {
	line := strings.Join(parts, "") + "\n"
	if s.terminal {
		s.send([]byte(line))
	} else {
		_, _ = io.WriteString(s, line)
	}
}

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

// A style prepares text for [stream.printStyled]. For a terminal it escapes control
// codes and adds colour. For a file or a pipe it changes nothing.
type style func(string) string

// styles are those of one stream's reports.
type styles struct {
	plain, heading, name, muted style
	good, warning, failure      style
}

// newStyles uses the terminal's own sixteen colours, which suit its background.
func newStyles(onTerminal bool) styles {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		renderer.SetColorProfile(termenv.Ascii)
	}
	base := renderer.NewStyle().TabWidth(lipgloss.NoTabConversion)
	colored := func(color termenv.ANSIColor) lipgloss.Style { return base.Foreground(lipgloss.ANSIColor(color)) }
	from := func(look lipgloss.Style) style {
		return func(words string) string {
			if !onTerminal {
				return words
			}
			// lipgloss would pad the lines of a block to one width.
			lines := strings.Split(english.SafeLines(words), "\n")
			return strings.Join(english.Words(lines, func(line string) string { return look.Render(line) }), "\n")
		}
	}
	return styles{
		plain: from(base), heading: from(base.Bold(true)), name: from(colored(termenv.ANSICyan)), muted: from(base.Faint(true)),
		good:    from(colored(termenv.ANSIGreen)),
		warning: from(colored(termenv.ANSIYellow).Bold(true)),
		failure: from(colored(termenv.ANSIRed).Bold(true)),
	}
}
