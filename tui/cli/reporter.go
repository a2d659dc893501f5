package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// mostVariants is the number of different messages shown from one place in the code.
const mostVariants = 10

// A reporter passes a sim's log lines on, and prints its warnings and errors. One
// that comes again is only counted.
type reporter struct {
	log    func(line string)
	stderr io.Writer

	tallies []*tally
	known   map[place]*tally
	// failures counts the turns in which a system failed.
	failures int
}

type place struct {
	kind   inspect.NoteKind
	system string
	source inspect.Source
}

// A tally counts the problems of one place.
type tally struct {
	place
	count, shown, first, last int
}

func (p *program) newReporter(log io.Writer) *reporter {
	return &reporter{
		log:    func(line string) { fmt.Fprintln(log, line) },
		stderr: p.stderr,
		known:  map[place]*tally{},
	}
}

// note is a [debug.Options.OnNote].
func (r *reporter) note(note inspect.Note, repeat bool) {
	switch note.Kind {
	case inspect.Logged:
		r.log(note.Text)
	case inspect.Failed:
		r.failures++
		r.problem(note, repeat)
	case inspect.Warned:
		r.problem(note, repeat)
	}
}

func (r *reporter) problem(note inspect.Note, repeat bool) {
	at := place{note.Kind, note.System, note.Source}
	t := r.known[at]
	if t == nil {
		t = &tally{place: at, first: note.At.Frame}
		r.known[at], r.tallies = t, append(r.tallies, t)
	}
	t.count, t.last = t.count+max(1, note.More), note.At.Frame
	if repeat || t.shown == mostVariants {
		return
	}
	t.shown++
	where := at.String()
	if note.System != "" {
		where += fmt.Sprintf(", frame %d", note.At.Frame)
	}
	fmt.Fprintf(r.stderr, "%s: %s\n", where, strings.TrimSpace(note.Text))
}

// summarize prints the count of each problem that was not shown every time.
func (r *reporter) summarize() {
	for _, t := range r.tallies {
		if t.count == t.shown {
			continue
		}
		when := fmt.Sprintf("frames %d to %d", t.first, t.last)
		if t.first == t.last {
			when = fmt.Sprintf("frame %d", t.first)
		}
		fmt.Fprintf(r.stderr, "%s: %s in all, in %s\n", t.place, counted(t.count, "time", "times"), when)
	}
}

// String returns words such as "error in walk (player.go:40)".
func (p place) String() string {
	words := "warning"
	if p.kind == inspect.Failed {
		words = "error"
	}
	if p.system != "" {
		words += " in " + p.system
	}
	if source := p.source.String(); source != "" && source != p.system {
		words += " (" + source + ")"
	}
	return words
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
