package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/declare"

// A Schedule is a group of systems that run together.
type Schedule uint8

// The schedules that a system can be added to, in the order in which they run.
const (
	Startup Schedule = iota
	First
	FixedPreUpdate
	FixedUpdate
	FixedPostUpdate
	PreUpdate
	Update
	PostUpdate
	Last
)

// The schedules of the systems that run on a [declare.Occasion].
const (
	// Transition holds the systems that run when a state changes, after First.
	Transition Schedule = Last + 1 + iota
	// Observer holds the observers, which take no turns.
	Observer
)

// String returns the schedule's name.
func (s Schedule) String() string {
	return [...]string{
		"Startup", "First", "FixedPreUpdate", "FixedUpdate", "FixedPostUpdate",
		"PreUpdate", "Update", "PostUpdate", "Last", "Transition", "Observer", "no schedule",
	}[min(s, Observer+1)]
}

// Fixed reports whether the schedule runs once for each fixed step.
func (s Schedule) Fixed() bool { return s >= FixedPreUpdate && s <= FixedPostUpdate }

// A Group holds the systems that run one after the other, and that constraints can
// put in order: those of one schedule, or those of one occasion.
type Group struct {
	Schedule Schedule
	On       declare.Occasion
}

// String writes the group as in "Update" or "OnEnter(Game.playing)".
func (g Group) String() string {
	if g.On.Kind == 0 {
		return g.Schedule.String()
	}
	return g.On.String()
}
