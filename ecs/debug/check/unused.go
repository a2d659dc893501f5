package check

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file finds what a sim sets up to no effect.

// unaddedSystems reports the systems that a script defines and never adds.
func (s *survey) unaddedSystems() (findings []Finding) {
	for _, system := range s.run.world.Unadded() {
		f := about(Unused, Note, system, turnEnd{})
		f.Message = fmt.Sprintf("the system %s is defined and never added, so it never runs", system.Title())
		f.Evidence = []string{"it is not in a schedule, and was not added as an observer"}
		f.Remedy = "Pass it to addSystem, or to addStartupSystem if it is to run once."
		findings = append(findings, f)
	}
	return findings
}

// unusedComponents reports a Velocity that nothing reads, and a Go struct that was meant as a bundle.
func (s *survey) unusedComponents() (findings []Finding) {
	wanted, anyHasWorld := map[string]bool{}, false
	for _, system := range slices.Concat(s.run.world.Systems(), s.run.world.Observers()) {
		access := system.Access()
		anyHasWorld = anyHasWorld || access.World && !system.Builtin && system.Schedule != ecs.Startup
		for _, q := range system.Engine().Queries {
			for term := range q.Whole().Leaves() {
				wanted[term.Type.Name] = true
			}
		}
		for _, name := range slices.Concat(access.Reads.Components, access.Writes.Components) {
			wanted[name] = true
		}
	}
	for _, first := range s.firstUses {
		name := first.component.Name
		if wanted[name] {
			continue
		}
		if parts := first.wantedFields(wanted); len(parts) > 0 {
			findings = append(findings, first.bundleFinding(parts))
		} else if name == "Velocity" && !anyHasWorld {
			findings = append(findings, first.velocityFinding())
		}
	}
	return findings
}

// A firstUse is where a component was first seen on an entity.
type firstUse struct {
	component *storage.Type
	table     *storage.Layout
	entity    string
	system    inspect.System
	at        turnEnd
}

// noteFirstUses is called after a turn of a system.
func (s *survey) noteFirstUses(system inspect.System, at turnEnd) {
	for _, table := range storeOf(s.run.world).Tables {
		if table.Len() == 0 || s.seenTables[table.Layout] {
			continue
		}
		s.seenTables[table.Layout] = true
		for _, t := range table.Types {
			if !slices.ContainsFunc(s.firstUses, func(known firstUse) bool { return known.component == t }) {
				s.firstUses = append(s.firstUses, firstUse{t, table.Layout, s.run.world.Label(table.Entities[0]), system, at})
			}
		}
	}
}

// wantedFields names the fields of a Go struct that are components which a query wants, and the entity lacks.
func (u firstUse) wantedFields(wanted map[string]bool) (names []string) {
	if u.component.IsDynamic() || u.component.Type.Kind() != reflect.Struct {
		return nil
	}
	for i := range u.component.Type.NumField() {
		field := u.component.Type.Field(i).Type
		if wanted[field.Name()] && !slices.ContainsFunc(u.table.Types, func(t *storage.Type) bool { return t.Type == field }) {
			names = append(names, field.Name())
		}
	}
	return names
}

func (u firstUse) bundleFinding(parts []string) Finding {
	name := u.component.Name
	f := about(Slip, Note, u.system, u.at)
	f.Message = fmt.Sprintf("%s inserts %s as one component, so no query finds the %s inside it", u.system.Label, name, english.List(parts))
	f.Evidence = []string{fmt.Sprintf("in %s, %s has %s, which no query asks for", frameName(u.at.frame), u.entity, name)}
	f.Remedy = fmt.Sprintf("Insert does not take a struct apart. Pass its components one by one: Insert(%s{…}).", strings.Join(parts, "{…}, "))
	return f
}

func (u firstUse) velocityFinding() Finding {
	f := about(Unused, Note, u.system, u.at)
	f.Message = "entities have Velocity, and no system reads it, so it moves nothing"
	f.Evidence = []string{fmt.Sprintf("%s gives it to %s in %s", u.system.Label, u.entity, frameName(u.at.frame))}
	f.Remedy = "A component is only data. Add a system that adds Velocity times delta to the position in Transform."
	return f
}

// unreadEvents reports the events that are sent although no system reads them, and those
// that are triggered although no observer waits for them.
func (s *survey) unreadEvents() (findings []Finding) {
	senders, triggerers := map[string][]*footprint{}, map[string][]*footprint{}
	read, observed := map[string]bool{}, map[string]bool{}
	for _, observer := range s.run.world.Observers() {
		observed[observer.On.Subject] = observed[observer.On.Subject] || observer.On.Kind == declare.OnEvent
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
			f.Remedy = "An observer waits for it, but observers get only events that are triggered. Trigger it through Commands."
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
