// Package command holds the commands that a program is likely to make itself, for
// debug.Timeline.Do. debug.Parse gives these and all others from a console line.
//
// Paths, entities, values and conditions are text in the console's language, which
// inspect.World.Spell writes. They are looked up when the command runs.
package command

import "github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"

type (
	// Goto goes to the end of a frame, or to a system's turn in it.
	//
	//	struct{ Frame int; System string; Before bool; Step int }
	Goto = debugger.Goto
	// Continue runs to the next stop. Zero frames means ten minutes' worth.
	//
	//	struct{ Frames int }
	Continue = debugger.Continue
	// Reverse runs back to the last stop. Zero frames means all of them.
	//
	//	struct{ Frames int }
	Reverse = debugger.Reverse

	// Break stops before a system, after an event or after an error. A condition
	// narrows the first two. Alone, it stops where it becomes true.
	//
	//	struct{ System, Event string; Error bool; Condition string }
	Break = debugger.Break
	// Watch stops where a value changes.
	//
	//	struct{ Expression string }
	Watch = debugger.Watch
	// DeleteStop removes one stop, or all.
	//
	//	struct{ ID int; All bool }
	DeleteStop = debugger.DeleteStop

	// Assert asks whether a condition holds. Its answer is a debug.Assertion.
	//
	//	struct{ Condition string }
	Assert = debugger.Assert
	// Why asks for the last change to a value.
	//
	//	struct{ Path string }
	Why = debugger.Why
	// Story asks what has happened to an entity.
	//
	//	struct{ Entity string }
	Story = debugger.Story
	// Explain asks why a system sees an entity, or does not.
	//
	//	struct{ Entity, System string }
	Explain = debugger.Explain
	// Check looks for hidden bugs. Zero frames means those played, within limits.
	//
	//	struct{ Frames int }
	Check = debugger.Check
	// Compare sets the old future beside this one, or a run with two systems swapped
	// or at another frame rate.
	//
	//	struct{ Off bool; System, Other string; Rate int }
	Compare = debugger.Compare

	// Set writes a value.
	//
	//	struct{ Path, Value string }
	Set = debugger.Set
	// Save writes the entities as a scene.
	//
	//	struct{ File string }
	Save = debugger.Save
	// Record writes the run as a recording, and keeps it up to date.
	//
	//	struct{ File string }
	Record = debugger.Record
	// Share writes a recording that stands alone, and opens at the position.
	//
	//	struct{ File, Note string; Selected ecs.Entity }
	Share = debugger.Share
)
