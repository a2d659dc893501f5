// Package declare serves the sandbox, and can change in any release. It holds the words in
// which a system is declared, in Go or in a script: what it asks for, and when it runs.
package declare

// A Role says what a term of a query asks.
type Role uint8

// The roles. A row holds the components that are read or written; the others only filter.
const (
	Reads Role = iota
	Writes
	With
	Without
	Added
	Changed
	And
	Or
	Not
)

// String returns the role's name in a script. A component that is only read needs none.
func (r Role) String() string {
	return [...]string{"", "Mut", "With", "Without", "Added", "Changed", "And", "Or", "Not"}[r]
}

// A Constraint puts a system before or after those with some name, or the members of a set.
type Constraint struct {
	Before bool
	Other  string
}

// String writes the constraint as "after gravity".
func (c Constraint) String() string {
	if c.Before {
		return "before " + c.Other
	}
	return "after " + c.Other
}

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
	// OnSpawn and OnDespawn are for a script's hooks.
	OnSpawn
	OnDespawn
	// OccasionKinds is the length of an array with a place for each kind.
	OccasionKinds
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

// A Use says what the code of a system can do to a script's module variable.
type Use uint8

// The uses, from the weakest to the strongest.
const (
	OnlyReads Use = iota
	// MayChange is for code that calls a method of the variable's object, or hands that object on.
	MayChange
	Assigns
)
