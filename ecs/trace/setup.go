package trace

import (
	"errors"
	"fmt"
	"strings"
)

// A setupError says why a sim has not started. It carries what the sim had logged and been
// warned of by then, since there is no run to hold that.
type setupError struct {
	error
	notes []Note
}

func (e *setupError) Unwrap() error { return e.error }

// AfterNotes returns an error of setting up, with the notes that came before it. It returns nil for nil.
func AfterNotes(notes []Note, err error) error {
	if err == nil || len(notes) == 0 {
		return err
	}
	return &setupError{err, notes}
}

// TakeNotes returns the notes that came before an error, and leaves it without them.
func TakeNotes(err error) (notes []Note) {
	if failed, ok := errors.AsType[*setupError](err); ok {
		notes, failed.notes = failed.notes, nil
	}
	return notes
}

// maxLogLines keeps the log from pushing its error off a screen.
const maxLogLines = 5

// LogBefore returns the last lines that a sim logged before an error of setting up.
func LogBefore(err error) (lines []string) {
	failed, ok := errors.AsType[*setupError](err)
	if !ok {
		return nil
	}
	for _, note := range failed.notes {
		if note.Kind == Logged || note.Kind == Warned {
			lines = append(lines, strings.Split(note.Text, "\n")...)
		}
	}
	if len(lines) <= maxLogLines {
		return lines
	}
	left := len(lines) - (maxLogLines - 1)
	return append([]string{fmt.Sprintf("… %d earlier lines", left)}, lines[left:]...)
}

// WithLog returns the text of an error, after the lines of [LogBefore].
func WithLog(err error) string { return strings.Join(append(LogBefore(err), err.Error()), "\n") }
