package lessons

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

var aboutSystem = regexp.MustCompile(`(?i)^(after|disabled|failed|succeeded)\s+(\S+)$`)

// conditionHolds reports whether a condition is true at the timeline's position.
func conditionHolds(condition string, timeline *debugger.Timeline, playing bool) (bool, error) {
	if strings.EqualFold(condition, "paused") {
		return !playing, nil
	}
	if parts := aboutSystem.FindStringSubmatch(condition); parts != nil {
		return systemIs(strings.ToLower(parts[1]), parts[2], timeline.World(), playing)
	}
	result, err := timeline.Eval(condition)
	if err == nil && result.Kind() != value.Bool {
		err = fmt.Errorf("a condition is true or false, and this one is %s. Compare it with something", result)
	}
	return err == nil && result.Bool(), err
}

func systemIs(state, label string, world *inspect.World, playing bool) (bool, error) {
	system, err := world.System(label)
	if err != nil && !resemblesASystem(label, world) {
		return false, nil // The learner may be yet to write it.
	}
	if err != nil {
		return false, err
	}
	switch state {
	case "after":
		// The point of such a goal is to stop and look, so rushing past does not count.
		turn, ok := world.LastTurn()
		return ok && !playing && turn.System == system.Label, nil
	case "disabled":
		return system.Disabled, nil
	case "failed":
		return system.Outcome == trace.Errored, nil
	}
	return system.Outcome == trace.Succeeded && !system.Disabled, nil
}

func resemblesASystem(label string, world *inspect.World) bool {
	return english.SuggestNear(label, english.Words(world.Systems(), func(s inspect.System) string { return s.Label })) != ""
}

// A streak follows how long a goal's conditions have held. Its zero value is ready.
type streak struct {
	holding bool
	// first and last are the frames at whose ends the streak began and was last seen.
	first, last int
}

// frames returns the length of the streak.
func (s *streak) frames() int { return s.last - s.first }

// reached looks at the world, and reports whether the goal is reached.
func (s *streak) reached(goal format.Goal, timeline *debugger.Timeline, playing bool) (bool, error) {
	world := timeline.World()
	if goal.Frames > 0 && !world.FrameEnded() {
		return false, nil
	}
	for _, condition := range goal.When {
		if holds, err := conditionHolds(condition.Value, timeline, playing); !holds {
			*s = streak{}
			return false, err
		}
	}
	// Only frames that were seen one by one count: a jump proves nothing about those between.
	frame := world.Position().Frame
	switch {
	case !s.holding || frame < s.first:
		*s = streak{true, frame, frame}
	case frame > s.last+1:
		s.first += frame - s.last - 1
	}
	s.last = frame
	return s.frames() >= goal.Frames, nil
}
