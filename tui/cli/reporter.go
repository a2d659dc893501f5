package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// maxMessagesPerPlace is the number of different messages shown from one place in the code.
const maxMessagesPerPlace = 10

// A reporter passes on a sim's log lines, and prints its warnings and errors.
// If the same problem comes again, it is only counted.
type reporter struct {
	log    func(line string)
	stderr *stream
	// run says which run the problems are from, where there are several.
	run string

	tallies []*tally
	known   map[place]*tally
	// failures counts the turns in which a system failed.
	failures int
}

type place struct {
	kind   trace.NoteKind
	system string
	source trace.Source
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

// note is a [debugger.Options.OnNote].
func (r *reporter) note(note trace.Note, repeat bool) {
	switch note.Kind {
	case trace.Logged:
		r.log(note.Text)
	case trace.Failed:
		r.failures++
		r.problem(note, repeat)
	case trace.Warned:
		r.problem(note, repeat)
	}
}

// notesBefore reports what a sim had said when it failed to load, unless that has been reported.
func (r *reporter) notesBefore(err error) {
	for _, note := range trace.TakeNotes(err) {
		r.note(note, false)
	}
}

func (r *reporter) problem(note trace.Note, repeat bool) {
	at := place{note.Kind, note.System, note.Source}
	t := r.known[at]
	if t == nil {
		t = &tally{place: at, first: note.At.Frame}
		r.known[at], r.tallies = t, append(r.tallies, t)
	}
	t.count, t.last = t.count+max(1, note.More), note.At.Frame
	if repeat || t.shown == maxMessagesPerPlace {
		return
	}
	t.shown++
	where := at.String()
	if note.System != "" {
		where += fmt.Sprintf(", frame %d", note.At.Frame)
	}
	r.print(at.kind, where, trace.Quoted(strings.TrimSpace(note.Text), note.Quote))
	r.printStack(note.Stack.Calls())
}

// printStack lists the calls that led to an error, innermost first. A single one is in the message already.
func (r *reporter) printStack(calls []trace.Call) {
	if len(calls) < 2 {
		return
	}
	for _, call := range calls {
		where := call.Source.String()
		if call.Function != "" {
			where = call.Function + " (" + where + ")"
		}
		r.stderr.printStyled(r.stderr.muted("    at " + where))
	}
}

// print escapes the prefix, so that a line break in a name cannot pass for another message.
func (r *reporter) print(kind trace.NoteKind, prefix, message string) {
	look := r.stderr.warning
	if kind == trace.Failed {
		look = r.stderr.failure
	}
	if r.run != "" {
		prefix = r.run + ": " + prefix
	}
	r.stderr.printStyled(look(prefix+":"), " ", english.SafeLines(message))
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
		r.print(t.kind, t.String(), fmt.Sprintf("%s in all, in %s", english.Count(t.count, "time"), when))
	}
}

// String returns words such as "error in walk (player.go:40)".
func (p place) String() string {
	words := "warning"
	if p.kind == trace.Failed {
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
