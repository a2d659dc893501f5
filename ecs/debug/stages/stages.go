// Package stages serves the sandbox, and can change in any release.
// It works out which systems could run at the same time. The engine still runs them one after another.
//
// A system's stage is one more than that of the latest earlier system that it
// shares data with, or is declared to follow. Package sharing says what sharing is.
package stages

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Schedule holds the systems that take their turns together.
type Schedule struct {
	// Name is a schedule's, or an occasion such as "OnEnter(Game.playing)".
	Name string
	// InEveryFrame is false for Startup and for the changes of a state.
	InEveryFrame bool
	// Systems is in running order.
	Systems []*System
	Stages  int
}

// A System is one system's place among the stages.
type System struct {
	Label, Title string
	// Stage counts from 1.
	Stage int
	// Waits has an entry for each earlier system that has to end before this one begins.
	Waits []Wait
	// GoesByRun is set if a longer run, or one with other input, could show more data that it shares.
	GoesByRun bool
}

// A Wait says why a system cannot begin before another has ended.
type Wait struct {
	For        *System
	IsDeclared bool
	Conflicts  []sharing.Conflict
	// isBuiltIn is set if one of the two is the engine's, and so has a fixed place.
	isBuiltIn bool
}

// Of returns the stages of each schedule, by what the systems declare and what the world's run has shown so far.
func Of(w *inspect.World) (schedules []Schedule) {
	for systems := w.Systems(); len(systems) > 0; {
		end := slices.IndexFunc(systems, func(s inspect.System) bool { return !sharing.InOneGroup(s, systems[0]) })
		if end < 0 {
			end = len(systems)
		}
		schedules, systems = append(schedules, arrange(w, systems[:end])), systems[end:]
	}
	return schedules
}

func arrange(w *inspect.World, systems []inspect.System) Schedule {
	schedule := Schedule{Name: systems[0].Heading(), InEveryFrame: systems[0].IsInEveryFrame()}
	access := make([]sharing.Access, len(systems))
	for i, system := range systems {
		access[i] = sharing.Of(w, system)
		placed := &System{Label: system.Label, Title: system.Title(), Stage: 1, GoesByRun: access[i].GoesByRun}
		for j, earlier := range schedule.Systems {
			wait := Wait{earlier, sharing.IsDeclaredAfter(system, systems[j]), sharing.Between(access[j], access[i]), system.Builtin || systems[j].Builtin}
			if wait.IsDeclared || len(wait.Conflicts) > 0 {
				placed.Waits, placed.Stage = append(placed.Waits, wait), max(placed.Stage, earlier.Stage+1)
			}
		}
		schedule.Systems, schedule.Stages = append(schedule.Systems, placed), max(schedule.Stages, placed.Stage)
	}
	return schedule
}

// Stage returns the systems of one stage.
func (s Schedule) Stage(n int) []*System {
	return slices.DeleteFunc(slices.Clone(s.Systems), func(system *System) bool { return system.Stage != n })
}

// Find returns the system with a label, or nil. An observer has no stage.
func Find(schedules []Schedule, label string) *System {
	for _, schedule := range schedules {
		if at := slices.IndexFunc(schedule.Systems, func(s *System) bool { return s.Label == label }); at >= 0 {
			return schedule.Systems[at]
		}
	}
	return nil
}

// HeldBy returns the waits that decide the system's stage: those for the stage just before.
func (s *System) HeldBy() []Wait {
	return slices.DeleteFunc(slices.Clone(s.Waits), func(wait Wait) bool { return wait.For.Stage != s.Stage-1 })
}

// Explain puts one of the system's waits into words: "waits for steer: both write Velocity".
func (s *System) Explain(wait Wait) string {
	words := "waits for " + wait.For.Title + ": "
	order := "declared to run after it"
	if wait.isBuiltIn {
		order = "the engine fixes their order"
	}
	if len(wait.Conflicts) == 0 {
		return words + order
	}
	first := wait.Conflicts[0]
	words += first.Explain(wait.For.Title, s.Title)
	if first.Seen {
		words += " (seen in the run)"
	}
	if more := wait.Conflicts[1:]; len(more) > 0 {
		words += "; they also share " + nameSome(english.Words(more, func(c sharing.Conflict) string { return c.Data }))
	}
	if wait.IsDeclared && !wait.isBuiltIn {
		words += "; also " + order
	}
	return words
}

// nameSome lists the first few names, and counts the rest.
func nameSome(names []string) string {
	const maxNames = 3
	if len(names) > maxNames+1 {
		names = append(names[:maxNames:maxNames], fmt.Sprintf("%d more", len(names)-maxNames))
	}
	return english.List(names)
}

// A Cache keeps the stages of a run until its order changes, or the run shows more. The zero Cache is empty.
type Cache struct {
	evidence  sharing.Evidence
	schedules []Schedule
}

// Of is the function [Of].
func (c *Cache) Of(w *inspect.World) []Schedule {
	if evidence := sharing.EvidenceOf(w); evidence != c.evidence {
		*c = Cache{evidence, Of(w)}
	}
	return c.schedules
}
