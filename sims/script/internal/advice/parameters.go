package advice

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// The rules in this file compare a system's function with the list of what it asks for.

// wrongParameter finds a name that gets nothing from the list, or that gets the wrong item.
func wrongParameter(s site) *Slip {
	d := s.meanings[s.at]
	if d == nil || d.keyword != "" {
		return nil
	}
	i := slices.IndexFunc(s.systems, func(system *system) bool {
		return len(system.names) > 0 && system.names[0].from <= d.at && d.at < system.body.from
	})
	if i < 0 {
		return nil
	}
	system := s.systems[i]
	if len(system.names) > len(system.parameters) {
		return s.tooManyNames(system)
	}
	p := d.parameter
	if p == nil || p.gives().owner == "" || !s.isMisused(d) {
		return nil
	}
	return s.slip(d.at, "a system's function gets its values in the order of its list, so %s is %s here. Write (%s) =>", d.name, s.spell(p.item), s.namesFor(system))
}

func (s site) tooManyNames(system *system) *Slip {
	extra := system.names[len(system.parameters)]
	if d := s.meanings[extra.from]; d == nil || len(d.uses) == 0 || s.is(extra.from+1, "=", "?") {
		return nil
	}
	what := "the list has " + english.Count(len(system.parameters), "item") + ", and the function has " + english.Count(len(system.names), "parameter") +
		", so " + s.word(extra.from) + " gets nothing."
	for i, name := range system.names {
		for written, kind := range parameterKinds {
			isAsked := slices.ContainsFunc(system.parameters, func(p *parameter) bool { return p.gives() == kind })
			if strings.HasSuffix(written, ")") && s.is(name.from, kind.name) && !isAsked {
				return s.slip(name.from, "%s Add %s to the list, as item %d", what, written, i+1)
			}
		}
	}
	if last := len(system.parameters) - 1; last >= 0 && len(system.parameters[last].components) > 0 && s.isUsedAsData(s.meanings[extra.from]) {
		return s.slip(extra.from, "%s A query is one parameter, and you loop over it: for (const [%s] of rows)", what, system.parameters[last].rowNames())
	}
	return s.slip(extra.from, "%s Give the list one item for each parameter, in the same order", what)
}

// isMisused reports whether the code uses a parameter in a way that fits only another parameter of its system.
func (f *file) isMisused(d *declaration) bool {
	gives := d.parameter.gives()
	members := f.script.membersOf(gives.owner)
	return slices.ContainsFunc(d.uses, func(use int) bool {
		if f.matches(use-1, "of NAME )") {
			return !gives.canLoop
		}
		member := f.word(use + 2)
		return f.is(use+1, ".") && !slices.Contains(members, member) &&
			slices.ContainsFunc(d.parameter.system.parameters, func(other *parameter) bool {
				return other.gives().owner != "" && other.gives().name == d.name && slices.Contains(f.script.membersOf(other.gives().owner), member)
			})
	})
}

func (f *file) isUsedAsData(d *declaration) bool {
	return !slices.ContainsFunc(d.uses, func(use int) bool { return !f.matches(use+1, ". NAME") || f.is(use+3, "(") })
}

// namesFor returns names that fit a system's list, and keeps the learner's own where it can.
func (f *file) namesFor(s *system) string {
	var looped []string
	for _, name := range s.names {
		if d := f.meanings[name.from]; d != nil && slices.ContainsFunc(d.uses, func(use int) bool { return f.is(use-1, "of") }) {
			looped = append(looped, d.name)
		}
	}
	var names []string
	for _, p := range s.parameters {
		if p.gives().canLoop && len(looped) > 0 {
			names, looped = append(names, looped[0]), looped[1:]
		} else {
			names = append(names, p.usualName())
		}
	}
	return strings.Join(names, ", ")
}

// unusedTime knows a system that has asked for the time, and then moves things by a speed or a number without it.
func unusedTime(s site) *Slip {
	if !s.matches(s.at, "position . x|y +=|-=") {
		return nil
	}
	system, distance := s.systemAround(s.at), strings.ToLower(s.spell(span{s.at + 4, s.expressionEnd(s.at + 4)}))
	if system == nil || !strings.Contains(distance, "speed") && !s.matches(s.at+4, "NUMBER ;|END") {
		return nil
	}
	for i, p := range system.parameters[:min(len(system.parameters), len(system.names))] {
		if d := s.meanings[system.names[i].from]; p.gives().owner == "TimeData" && d != nil && len(d.uses) == 0 && d.name[0] != '_' {
			return s.slip(s.at+3, "this moves as far in a long frame as in a short one, since the system never uses %s. Multiply a speed by %[1]s.delta", d.name)
		}
	}
	return nil
}

func systemNeverAdded(s site) *Slip {
	const what = "this system is defined but never added, so it does not run."
	switch d := s.meanings[s.at]; {
	case s.matches(s.at, "defineSystem (…)") && s.parents[s.at] == none && s.beginsStatement(s.at):
		return s.slip(s.at, "%s Write addSystem(defineSystem(…))", what)
	case d == nil || d.at != s.at || d.isExported || len(d.uses) > 0 || s.parents[s.at] != none:
	case s.is(s.valueOf(d), "defineSystem"):
		return s.slip(s.at, "%s Write addSystem(%s); below it", what, d.name)
	case d.keyword == "function" && s.lookUp("defineSystem", s.at) != nil && len(s.lookUp("defineSystem", s.at).uses) == 0:
		return s.slip(s.at, "nothing calls this function. To make it a system, write addSystem(defineSystem([…], %s)); with what it needs in the list", d.name)
	}
	return nil
}
