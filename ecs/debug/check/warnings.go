package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// warnings are the errors and warnings of a run, one for each place in the code.
type warnings []*warning

type warning struct {
	trace.Note // the first
	at         turnEnd
	count      int
}

// record passes over the warnings that a sim gives itself, which have no code, and over
// those about constraints, which the check of the schedule reports.
func (ws *warnings) record(notes []trace.Note, at turnEnd) {
	for _, note := range notes {
		coded := note.Kind == trace.Warned && note.Code != "" && note.Code != trace.UnknownName
		if note.More > 0 || note.Kind != trace.Failed && !coded {
			continue
		}
		i := slices.IndexFunc(*ws, func(known *warning) bool {
			return known.System == note.System && known.Code == note.Code && known.Source == note.Source && known.Subject == note.Subject
		})
		if i < 0 {
			i, *ws = len(*ws), append(*ws, &warning{Note: note, at: at})
		}
		(*ws)[i].count++
	}
}

func (ws warnings) findings(s *survey) (findings []Finding) {
	for _, w := range ws {
		// A slip at the top of a module belongs to no system.
		culprit, _ := s.run.world.System(cmp.Or(w.Observer, w.at.System))
		isUnadded := func(system inspect.System) bool { return system.Source.WithoutColumn() == w.Source.WithoutColumn() }
		if w.Code == trace.Suspicious && slices.ContainsFunc(s.run.world.Unadded(), isUnadded) {
			continue // The check for what is unused reports it.
		}
		if !culprit.Builtin {
			findings = append(findings, w.finding(culprit))
		}
	}
	return findings
}

func (w *warning) finding(system inspect.System) Finding {
	f := about(Error, Problem, system, w.at)
	text, rest, _ := strings.Cut(w.Text, "\n")
	f.Sources, f.Evidence = []trace.Source{w.Source}, []string{"in " + frameName(w.at.frame)}
	if w.count > 1 {
		f.Evidence[0] = fmt.Sprintf("first in %s, and %d times in all", frameName(w.at.frame), w.count)
	}
	if system.Label == "" {
		f.Systems, f.Evidence[0] = nil, "while the sim is set up"
	}
	if w.Observer != "" {
		f.Evidence[0] += ", set off by " + w.at.System
	}
	if rest != "" {
		f.Evidence = append(f.Evidence, strings.Split(rest, "\n")...)
	}
	switch {
	case w.Kind == trace.Failed:
		f.Message = system.Label + " fails: " + text
		f.Remedy = "Fix it here. The other systems go on, but each run of this one ends at the error."
		f.Evidence = append(f.Evidence, callers(w.Stack)...)
	case w.Code == trace.DeadEntity:
		f.Severity, f.Message = Note, system.Label+" "+text
		f.Remedy = "If an id is kept, or sent in an event, its entity can be despawned before the id is used. Ask " +
			inLanguage(system, "world.Valid(entity)", "world.valid(entity)") + " first, or let only one system despawn it."
	case w.Code == trace.LostWrite:
		f.Kind, f.Message = LostWrite, fmt.Sprintf("%s writes to %s without Mut, so the write is lost", system.Label, w.Subject)
		f.Evidence = []string{fmt.Sprintf("in %s it changes a copy of %s, which is then thrown away", frameName(w.at.frame), w.Subject)}
		f.Remedy = fmt.Sprintf("Ask for Mut(%s) in the query, or store the changed copy with world.set.", w.Subject)
	default:
		// Such a warning says what happened in its first sentence, and then what to do.
		what, remedy, _ := strings.Cut(text, ". ")
		f.Kind, f.Severity, f.Message = Slip, Note, strings.TrimPrefix(system.Label+": "+what, ": ")
		f.Remedy = strings.TrimSuffix(cmp.Or(remedy, "Fix it here"), ".")
		if !strings.HasSuffix(f.Remedy, "?") {
			f.Remedy += "."
		}
	}
	return f
}

// callers gives a line to each call that led to the place of an error.
func callers(stack trace.Stack) (lines []string) {
	for i, call := range stack.Calls() {
		if i > 0 {
			lines = append(lines, "called from "+call.Source.String())
		}
	}
	return lines
}
