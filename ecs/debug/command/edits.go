package command

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Set writes the value of an expression at a path.
type Set struct{ Path, Value string }

func (c Set) String() string { return line("set", c.Path, "=", c.Value) }

// A Part is a component or an event, with an expression for its Data. Without one it has its defaults.
type Part struct{ Name, Data string }

func (p Part) String() string {
	if p.Data == "" || p.Data[0] == '{' {
		return line(expression.Quoted(p.Name), p.Data)
	}
	return line(expression.Quoted(p.Name), "=", p.Data)
}

// Spawn creates an entity: from a Name and Components, or from an Object with a field for each component.
type Spawn struct {
	// Name is in quotes, since it may be empty.
	Name       string
	Components []Part
	Object     string
}

func (c Spawn) String() string {
	return line("spawn", c.Object, c.Name, strings.Join(english.Words(c.Components, Part.String), ", "))
}

// Insert gives an entity a component.
type Insert struct {
	Entity    string
	Component Part
}

func (c Insert) String() string { return line("insert", c.Entity, c.Component.String()) }

// Remove takes a component from an entity.
type Remove struct{ Entity, Component string }

func (c Remove) String() string { return line("remove", c.Entity, expression.Quoted(c.Component)) }

// Despawn ends an entity and its descendants.
type Despawn struct{ Entity string }

func (c Despawn) String() string { return line("despawn", c.Entity) }

// Undo takes back the last edit, and brings back its future.
type Undo struct{}

func (Undo) String() string { return "undo" }

// Relate links a Source to a Target. With Off it takes that link away or, without a Target, all of the Source's.
type Relate struct {
	Source, Relation, Target string
	Off                      bool
}

func (c Relate) String() string {
	return line(choose(c.Off, "unrelate", "relate"), c.Source, expression.Quoted(c.Relation), c.Target)
}

// SetState asks a State to take a Value, which it does after the next First.
type SetState struct{ State, Value string }

func (c SetState) String() string {
	return line("state", expression.Quoted(c.State), expression.Quoted(c.Value))
}

// Trigger runs the observers of an Event at once, for an Entity if there is one. With Bubble it goes on up its parents.
type Trigger struct {
	Event  Part
	Entity string
	Bubble bool
}

func (c Trigger) String() string {
	return line(choose(c.Bubble, "bubble", "trigger"), c.Event.String(), c.Entity)
}

// Press puts a key or a mouse button down, or lets it come up if Release is set.
type Press struct {
	Key     ecs.Key
	Release bool
}

func (c Press) String() string { return line(choose(c.Release, "release", "press"), string(c.Key)) }

// Point puts the pointer at the values of two expressions, in world units.
type Point struct{ X, Y string }

func (c Point) String() string { return line("point", c.X, c.Y) }

// Send sends an event to its readers.
type Send struct{ Event Part }

func (c Send) String() string { return line("send", c.Event.String()) }

// Enable lets a system take its turns, or makes it skip them if Off is set.
type Enable struct {
	System string
	Off    bool
}

func (c Enable) String() string {
	return line(choose(c.Off, "disable", "enable"), expression.Quoted(c.System))
}

// Move puts a system after another, or Before it, from the next frame on.
type Move struct {
	System, Other string
	Before        bool
}

func (c Move) String() string {
	return line("move", expression.Quoted(c.System), choose(c.Before, "before", "after"), expression.Quoted(c.Other))
}

// MaxFixedSteps sets the cap on a frame's fixed steps to the value of an expression.
type MaxFixedSteps struct{ Steps string }

func (c MaxFixedSteps) String() string { return line("max-fixed-steps", c.Steps) }
