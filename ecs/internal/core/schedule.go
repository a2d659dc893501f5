package core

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

// The schedules of the systems that run on an [Occasion].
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

// An Occasion says when a system runs that is not in one of the nine schedules.
type Occasion struct {
	Kind OccasionKind
	// Subject names the state, component or event.
	Subject string
	// Value is the state's value, for OnEnter and OnExit.
	Value string
}

// An OccasionKind says what sets a system off. It is zero for an ordinary system.
type OccasionKind uint8

// The kinds of occasion.
const (
	OnExit OccasionKind = iota + 1
	// OnSwitch is that of the engine's own system, which runs between OnExit and OnEnter.
	OnSwitch
	OnEnter
	OnAdd
	OnRemove
	OnEvent
	OnSpawn
	OnDespawn
	occasionKinds
)

// String writes the occasion as in "OnEnter(Game.playing)", "OnAdd(Burning)" or "On(Hit)".
func (o Occasion) String() string {
	text := [...]string{"", "OnExit", "Switch", "OnEnter", "OnAdd", "OnRemove", "On", "onSpawn", "onDespawn"}[o.Kind]
	switch {
	case o.Value != "":
		return text + "(" + o.Subject + "." + o.Value + ")"
	case o.Subject != "":
		return text + "(" + o.Subject + ")"
	}
	return text
}

// A Group holds the systems that run one after the other, and that constraints can
// put in order: those of one schedule, or those of one occasion.
type Group struct {
	Schedule Schedule
	On       Occasion
}

// String writes the group as in "Update" or "OnEnter(Game.playing)".
func (g Group) String() string {
	if g.On.Kind == 0 {
		return g.Schedule.String()
	}
	return g.On.String()
}
