package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// checkSchedule reports cycles and unknown names, and whether the sim can start.
// The engine stops at the first cycle, so it cuts each one and tries again.
func (c *checker) checkSchedule() (starts bool, err error) {
	var cycles []*inspect.CycleError
	for c.ctx.Err() == nil {
		app, err := c.Build()
		if err != nil {
			return false, err
		}
		systems := map[string]*core.System{}
		for _, s := range (*core.App)(app).Systems() {
			systems[s.Label] = s
		}
		for _, cycle := range cycles {
			cut(systems[cycle.Chain[0]], systems[cycle.Chain[1]])
		}
		var notes []trace.Note
		inspect.Drive(app).Observe(func(note trace.Note) { notes = append(notes, note) })
		err = inspect.Drive(app).Start(c.ctx)
		cycle, isCycle := errors.AsType[*inspect.CycleError](err)
		switch {
		case isCycle && !slices.ContainsFunc(cycles, func(known *inspect.CycleError) bool { return slices.Equal(known.Chain, cycle.Chain) }):
			cycles = append(cycles, cycle)
			c.find(cycleFinding(cycle, systems))
			continue
		case err != nil && !isCycle:
			return false, err
		case len(cycles) > 0:
			c.report.Caveats = append(c.report.Caveats, "The sim cannot start, so only its schedule was checked.")
		}
		c.findUnknownNames(notes, len(cycles) == 0)
		return len(cycles) == 0, nil
	}
	return false, c.ctx.Err()
}

// cut drops whatever makes first run before second.
func cut(first, second *core.System) {
	if first == nil || second == nil {
		return
	}
	first.Constraints = slices.DeleteFunc(slices.Clone(first.Constraints), func(c declare.Constraint) bool { return c.Before && names(c, second) })
	second.Constraints = slices.DeleteFunc(slices.Clone(second.Constraints), func(c declare.Constraint) bool { return !c.Before && names(c, first) })
	second.Chained = second.Chained && second.Set != first.Set
}

// names reports whether a constraint refers to a system, or to its set.
func names(c declare.Constraint, s *core.System) bool { return c.Other == s.Name || c.Other == s.Set }

// linkInCycle says why one system has to run before another.
func linkInCycle(first, second *core.System) string {
	switch {
	case slices.ContainsFunc(second.Constraints, func(c declare.Constraint) bool { return !c.Before && names(c, first) }):
		return fmt.Sprintf("%s is declared to run after %s", second.Label, first.Label)
	case second.Chained && second.Set == first.Set && first.Index < second.Index:
		return fmt.Sprintf("%s follows %s in the chain %s", second.Label, first.Label, second.Set)
	}
	return fmt.Sprintf("%s is declared to run before %s", first.Label, second.Label)
}

func cycleFinding(cycle *inspect.CycleError, systems map[string]*core.System) Finding {
	f := Finding{
		Kind: Cycle, Severity: Problem,
		Message: fmt.Sprintf("systems in %s wait for each other: %s", cycle.Schedule, strings.Join(cycle.Chain, " → ")),
		Remedy:  "Remove one of these constraints. If each system needs the other's result, let one use the result from the frame before, or split it in two.",
	}
	for i, label := range cycle.Chain[1:] {
		first, second := systems[cycle.Chain[i]], systems[label]
		if !first.Builtin {
			f.Systems, f.Sources = append(f.Systems, first.Label), append(f.Sources, first.Source)
		}
		f.Evidence = append(f.Evidence, linkInCycle(first, second))
	}
	return f
}

func (c *checker) findUnknownNames(notes []trace.Note, starts bool) {
	for _, note := range notes {
		if note.Code != trace.UnknownName {
			continue
		}
		f := Finding{
			Kind: UnknownName, Severity: Problem, Systems: []string{note.System}, Sources: []trace.Source{note.Source},
			Message: note.System + ": " + note.Text,
			Remedy:  "Name a system of the same schedule, or remove the constraint. Only a system that has a name can be referred to.",
		}
		if starts {
			f.Commands = goTo(turnEnd{})
		}
		c.find(f)
	}
}
