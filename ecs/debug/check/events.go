package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// unreadEvents reports the events that are sent although no system reads them, and those
// that are triggered although no observer waits for them.
func (s *survey) unreadEvents() (findings []Finding) {
	senders, triggerers := map[string][]*footprint{}, map[string][]*footprint{}
	read, observed := map[string]bool{}, map[string]bool{}
	for _, observer := range s.run.world.Observers() {
		observed[observer.On.Subject] = observed[observer.On.Subject] || observer.On.Kind == inspect.OnEvent
		for _, param := range observer.Params() {
			if param.Kind == "EventReader" {
				read[param.Subject] = true
			}
		}
	}
	for _, label := range s.order {
		f := s.footprints[label]
		for event := range f.sent {
			senders[event] = append(senders[event], f)
		}
		for event := range f.triggered {
			triggerers[event] = append(triggerers[event], f)
		}
		for _, event := range f.Access().Reads.Events {
			// Startup is over before any event is readable.
			read[event] = read[event] || f.Schedule != ecs.Startup && (f.ran || !f.Disabled)
		}
	}
	for _, event := range slices.Sorted(maps.Keys(senders)) {
		if read[event] {
			continue
		}
		first := senders[event][0]
		f := eventFinding(senders[event], first.sent[event])
		f.Message = fmt.Sprintf("the event %s is sent by %s, and no system reads it", event, english.List(f.Systems))
		f.Evidence = []string{fmt.Sprintf("%s first sends it in %s", first.Label, frameName(f.Frame))}
		f.Remedy = fmt.Sprintf("Add a system that takes %s, or stop sending it.",
			inLanguage(first.System, "an ecs.EventReader["+event+"]", "EventReader("+event+")"))
		if _, hasReader := read[event]; hasReader {
			f.Remedy = "Its reader is disabled, or runs in Startup before any event is readable. Let it run in a later schedule."
		} else if observed[event] {
			f.Remedy = "An observer waits for it, but sending reaches only readers. Trigger it through Commands."
		}
		findings = append(findings, f)
	}
	for _, event := range slices.Sorted(maps.Keys(triggerers)) {
		if observed[event] {
			continue
		}
		first := triggerers[event][0]
		f := eventFinding(triggerers[event], first.triggered[event])
		f.Message = fmt.Sprintf("the event %s is triggered by %s, and no observer waits for it", event, english.List(f.Systems))
		f.Evidence = []string{fmt.Sprintf("%s first triggers it in %s", first.Label, frameName(f.Frame))}
		f.Remedy = fmt.Sprintf("Add an observer of %s. To reach the systems that read it, send it.",
			inLanguage(first.System, "ecs.On["+event+"]", "On("+event+")"))
		findings = append(findings, f)
	}
	return findings
}

func eventFinding(systems []*footprint, at turnEnd) Finding {
	f := about(UnreadEvent, Note, systems[0].System, at)
	for _, other := range systems[1:] {
		f.Systems, f.Sources = append(f.Systems, other.Label), append(f.Sources, other.Source)
	}
	return f
}
