package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/english"
)

// warnings are the errors and warnings of a run, one for each place in the code.
type warnings []*warning

type warning struct {
	inspect.Note // the first
	at           turnEnd
	count        int
}

func (c *warnings) record(notes []inspect.Note, at turnEnd) {
	for _, note := range notes {
		if note.More > 0 || note.Kind != inspect.Failed && note.Code != inspect.DeadEntity && note.Code != inspect.LostWrite {
			continue
		}
		i := slices.IndexFunc(*c, func(known *warning) bool {
			return known.System == note.System && known.Code == note.Code && known.Source == note.Source && known.Subject == note.Subject
		})
		if i < 0 {
			i, *c = len(*c), append(*c, &warning{Note: note, at: at})
		}
		(*c)[i].count++
	}
}

func (c warnings) findings(s *survey) (findings []Finding) {
	for _, warning := range c {
		if system := s.footprints[warning.at.System].System; !system.Builtin {
			findings = append(findings, warning.finding(system))
		}
	}
	return findings
}

func (c *warning) finding(system inspect.System) Finding {
	f := about(Error, Problem, system, c.at)
	text, rest, _ := strings.Cut(c.Text, "\n")
	f.Sources, f.Evidence = []inspect.Source{c.Source}, []string{"in " + frameName(c.at.frame)}
	if c.count > 1 {
		f.Evidence[0] = fmt.Sprintf("first in %s, and %d times in all", frameName(c.at.frame), c.count)
	}
	if rest != "" {
		f.Evidence = append(f.Evidence, strings.Split(rest, "\n")...)
	}
	switch c.Code {
	case inspect.DeadEntity:
		f.Severity, f.Message = Note, system.Label+" "+text
		f.Remedy = "An id that is kept, or sent in an event, can outlive its entity. Ask " +
			inLanguage(system, "world.Valid(entity)", "world.valid(entity)") + " first, or let only one system despawn it."
	case inspect.LostWrite:
		f.Kind, f.Message = LostWrite, fmt.Sprintf("%s writes to %s without Mut, so the write is lost", system.Label, c.Subject)
		f.Evidence = []string{fmt.Sprintf("in %s it changes a copy of %s, which is then thrown away", frameName(c.at.frame), c.Subject)}
		f.Remedy = fmt.Sprintf("Ask for Mut(%s) in the query, or store the changed copy with world.set.", c.Subject)
	default:
		f.Message = system.Label + " fails: " + text
		f.Remedy = "Mend it here. The other systems go on, but this one stops short each time."
	}
	return f
}

// unreadEvents reports the events that are sent although no system is there to read them.
func (s *survey) unreadEvents() (findings []Finding) {
	senders, read := map[string][]*footprint{}, map[string]bool{}
	for _, label := range s.order {
		f := s.footprints[label]
		for event := range f.sent {
			senders[event] = append(senders[event], f)
		}
		for _, event := range f.access.Reads.Events {
			// Startup is over before any event is readable.
			read[event] = read[event] || f.Schedule != ecs.Startup && (f.ran || !f.Disabled)
		}
	}
	for _, event := range slices.Sorted(maps.Keys(senders)) {
		if read[event] {
			continue
		}
		first := senders[event][0]
		f := about(UnreadEvent, Note, first.System, first.sent[event])
		for _, other := range senders[event][1:] {
			f.Systems, f.Sources = append(f.Systems, other.Label), append(f.Sources, other.Source)
		}
		f.Message = fmt.Sprintf("the event %s is sent by %s, and no system reads it", event, english.List(f.Systems))
		f.Evidence = []string{fmt.Sprintf("%s first sends it in %s", first.Label, frameName(f.Frame))}
		f.Remedy = fmt.Sprintf("Add a system that takes %s, or stop sending it.",
			inLanguage(first.System, "an ecs.EventReader["+event+"]", "EventReader("+event+")"))
		if _, hasReader := read[event]; hasReader {
			f.Remedy = "Its reader is disabled, or runs in Startup before any event is readable. Let it run in a later schedule."
		}
		findings = append(findings, f)
	}
	return findings
}
