package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
)

// The exit statuses.
const (
	success     = 0
	failure     = 1
	misuse      = 2
	interrupted = 130 // as a shell reports Ctrl+C
)

// errReported fails a command that has said why already.
var errReported = errors.New("failed")

// A callError is a mistake on the command line.
type callError struct{ error }

func wrongCall(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

// blame makes a wrong call of an error in a flag's value. It returns nil for nil.
func blame(flag string, err error) error {
	if err == nil {
		return nil
	}
	return wrongCall("%s: %w", flag, err)
}

// finish says what went wrong, if anything, and returns the exit status.
func (p *program) finish(err error) int {
	if isAbandoned(err) {
		// The work may be stuck in a write, so this goes around the streams.
		fmt.Fprintf(os.Stderr, "%s%s: %s\n", p.lineEraser(), p.name, english.Safe(err.Error()))
		return interrupted
	}
	p.newReporter(p.stderr).notesBefore(err)
	err = cmp.Or(err, p.flush())
	// A program that closes the pipe, as head does, has read all that it wants.
	if err == nil || errors.Is(err, syscall.EPIPE) && !errors.Is(err, errReported) {
		return success
	}
	if !errors.Is(err, errReported) {
		p.stderr.printStyled(p.stderr.failure(p.name+":"), " ", english.SafeLines(err.Error()))
	}
	switch {
	case is[callError](err), is[launch.SpecError](err):
		return misuse
	case is[*interruption](err):
		return interrupted
	}
	return failure
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
