package check

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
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
		f.Evidence = []string{"it is in no schedule, and is no observer"}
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
		for _, q := range system.Queries() {
			for _, term := range leavesOf(q.Structure) {
				wanted[term.Name] = true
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
	f.Remedy = fmt.Sprintf("A struct of components is no bundle. Pass them one by one: Insert(%s{…}).", strings.Join(parts, "{…}, "))
	return f
}

func (u firstUse) velocityFinding() Finding {
	f := about(Unused, Note, u.system, u.at)
	f.Message = "entities have Velocity, and no system reads it, so it moves nothing"
	f.Evidence = []string{fmt.Sprintf("%s gives it to %s in %s", u.system.Label, u.entity, frameName(u.at.frame))}
	f.Remedy = "A component is only data. Add a system that adds Velocity times delta to the position in Transform."
	return f
}

// leavesOf returns the terms that have a name, also those inside And, Or and Not.
func leavesOf(terms []inspect.Term) (leaves []inspect.Term) {
	for _, term := range terms {
		if term.Name != "" {
			leaves = append(leaves, term)
		}
		leaves = append(leaves, leavesOf(term.Terms)...)
	}
	return leaves
}
