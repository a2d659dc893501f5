package panel

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A systemList is the systems and observers as rows, with how far the frame has got through them.
type systemList struct {
	systems []inspect.System
	rows    []systemRow
	// last and next are indices of systems, or -1.
	last, next int
	nameWidth  int
}

// A systemRow stands for the systems from first up to end.
type systemRow struct {
	kind       systemRowKind
	first, end int
}

type systemRowKind uint8

const (
	oneSystem systemRowKind = iota
	scheduleHeading
	setHeading
)

// listSystems leaves out the members of folded sets.
func listSystems(v *View, folded map[string]bool) systemList {
	l := systemList{systems: slices.Concat(v.World.Systems(), v.World.Observers()), last: -1, next: -1}
	last, _ := v.World.LastTurn()
	heading, set := "", ""
	for i, system := range l.systems {
		if next := headingOf(system); next != heading {
			heading, set = next, ""
			l.rows = append(l.rows, systemRow{scheduleHeading, i, i + 1})
		}
		if system.Set != set && system.Set != "" {
			l.rows = append(l.rows, systemRow{setHeading, i, l.endOfSet(i)})
		}
		set = system.Set
		if !folded[set] {
			l.rows = append(l.rows, systemRow{oneSystem, i, i + 1})
		}
		if system.Label == last.System {
			l.last = i
		}
		if system.Label == v.Next.System && !v.PlayingFrames && !v.InSystem() {
			l.next = i
		}
		if !system.Builtin {
			l.nameWidth = max(l.nameWidth, len(titleOf(system)))
		}
	}
	return l
}

// headingOf puts all observers under one heading, since they have no order among the schedules.
func headingOf(system inspect.System) string {
	if system.Schedule == inspect.Observer {
		return "Observers"
	}
	return system.Heading()
}

// endOfSet returns the index after the members of a set that run one after another from first.
func (l systemList) endOfSet(first int) int {
	end := first + 1
	for end < len(l.systems) && l.systems[end].Set == l.systems[first].Set && headingOf(l.systems[end]) == headingOf(l.systems[first]) {
		end++
	}
	return end
}

func (r systemRow) holds(system int) bool { return r.first <= system && system < r.end }

// rowOf returns the row of a system or, if that is folded away or onSet is true, of its set.
func (l systemList) rowOf(system int, onSet bool) int {
	own := slices.Index(l.rows, systemRow{oneSystem, system, system + 1})
	set := slices.IndexFunc(l.rows, func(r systemRow) bool { return r.kind == setHeading && r.holds(system) })
	if set >= 0 && (onSet || own < 0) {
		return set
	}
	return own
}

func (l systemList) indexOf(label string) int {
	return slices.IndexFunc(l.systems, func(s inspect.System) bool { return s.Label == label })
}

// runsInFrame counts how often a system has had its turn in this frame so far. For an
// ordinary system it says only whether it has.
func (l systemList) runsInFrame(i int, v *View) (runs int) {
	system, now := l.systems[i], v.World.Position()
	switch system.Schedule {
	case inspect.Observer:
		for _, note := range slices.Backward(v.Notes) {
			if note.At.Frame != now.Frame {
				break
			}
			if note.Kind == trace.Observed && note.Observer == system.Label {
				runs += max(1, note.More)
			}
		}
	case inspect.Transition:
		for turn := range now.Turn {
			if taken, _ := v.World.Turn(turn); taken.System == system.Label {
				runs++
			}
		}
	default:
		// In frame 0 only Startup runs, even though a state's OnEnter comes after it.
		inFrame := now.Frame > 0 || system.Schedule == ecs.Startup
		if i <= l.last && inFrame && (!system.Schedule.Fixed() || v.World.Clock().Steps > 0) {
			runs = 1
		}
	}
	return runs
}

// sharedInSet returns what a system has in common with all its neighbours in its set.
func (l systemList) sharedInSet(i int) inspect.System {
	if row := l.rows[l.rowOf(i, true)]; row.kind == setHeading {
		return shared(l.systems[row.first:row.end])
	}
	return inspect.System{}
}

// shared returns a system that has only the conditions and constraints of all the members.
func shared(members []inspect.System) inspect.System {
	common := inspect.System{Conditions: members[0].Conditions, Constraints: members[0].Constraints}
	for _, member := range members[1:] {
		common.Conditions = inBoth(common.Conditions, member.Conditions)
		common.Constraints = inBoth(common.Constraints, member.Constraints)
	}
	return common
}

func inBoth[T comparable](some, others []T) []T {
	return slices.DeleteFunc(slices.Clone(some), func(item T) bool { return !slices.Contains(others, item) })
}

func without[T comparable](all, unwanted []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return slices.Contains(unwanted, item) })
}
