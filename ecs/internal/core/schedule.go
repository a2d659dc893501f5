package core

// A Schedule is a group of systems that run together.
type Schedule uint8

// The schedules, in the order in which they run.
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
	// Schedules is the number of schedules.
	Schedules
)

// String returns the schedule's name.
func (s Schedule) String() string {
	return [...]string{
		"Startup", "First", "FixedPreUpdate", "FixedUpdate", "FixedPostUpdate",
		"PreUpdate", "Update", "PostUpdate", "Last", "no schedule",
	}[min(s, Schedules)]
}

// Fixed reports whether the schedule runs once for each fixed step.
func (s Schedule) Fixed() bool { return s >= FixedPreUpdate && s <= FixedPostUpdate }
