//go:build unix

package crash

import (
	"bufio"
	"io"
	"regexp"
	"strings"
)

// A traceback is the start of what the Go runtime prints as it dies.
type traceback struct {
	// text goes up to the end of the first goroutine's stack.
	text string
	// cause is its first line, and stack is that goroutine's.
	cause, stack string
}

var (
	causeLine     = regexp.MustCompile(`^(panic: |fatal error: |runtime: |runtime/cgo: |SIG[A-Z]+: )`)
	goroutineLine = regexp.MustCompile(`^goroutine \d+ .*:\n`)
)

// readTraceback copies ordinary lines to another writer until a traceback has come, or the end.
func readTraceback(from *bufio.Reader, others io.Writer) (t traceback) {
	for {
		line, err := from.ReadString('\n')
		if t.text == "" && !causeLine.MatchString(line) {
			_, _ = io.WriteString(others, line) // there is nowhere to complain
		} else if t.add(line) {
			if !strings.Contains(t.stack, "runtime/debug.Stack(") {
				return t
			}
			// A sim has recovered from a panic, and only printed it.
			_, _ = io.WriteString(others, t.text)
			t = traceback{}
		}
		if err != nil {
			return t
		}
	}
}

// add reports whether the traceback is complete.
func (t *traceback) add(line string) bool {
	t.text += line
	switch {
	case t.stack != "" && line == "\n":
		return true
	case t.stack != "" || goroutineLine.MatchString(line):
		t.stack += line
	case t.cause == "" || strings.HasPrefix(line, "fatal error: "):
		t.cause = strings.TrimSpace(line)
	}
	return false
}

// report leaves out the stack where it would only show the script engine or the allocator.
func (t traceback) report(s status) report {
	const maxStackLines = 24
	r := report{cause: t.cause, system: s.system(), resumable: s.has(resumableFlag)}
	if strings.Contains(t.text, "out of memory") || strings.Contains(t.text, "cannot allocate memory") {
		r.cause = "out of memory. Is a string or an array huge? An array that is indexed by entity should be a Map"
		return r
	}
	lines := strings.SplitAfter(t.stack, "\n")
	r.stack = strings.Join(lines[:min(len(lines), maxStackLines)], "")
	return r
}
