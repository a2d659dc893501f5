// Package trace serves the sandbox, and can change in any release.
// It holds the plain data in which the engine tells what has happened, when and where:
// a [Note], a [Position] in the run, a [Source] in the user's code.
package trace

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Note tells one thing that a system did.
type Note struct {
	Kind NoteKind
	// At is just after the system. System is its label, and is empty outside turns.
	At     Position
	System string
	// Text is a log line, a warning or an error. For an entity it is the label.
	Text string
	// Subject names the component, event, relation, state or occasion.
	Subject string
	Entity  entity.Entity
	// More, if not zero, means that the note only stands for that many more.
	More int

	// Value is an event's data. SentIn and Serial say which event it is: its frame, and its number within its type.
	Value          value.Value
	Sender         string
	SentIn, Serial int

	// Code says what a warning or an error is about, Source where it arose, and Stack which calls led there.
	Code   string
	Source Source
	Stack  Stack
	// Quote is that line of a script, and below it a mark under the place. Both begin with [QuoteIndent].
	Quote string

	// Observer is the label of the observer that did it, if one did.
	Observer string
	// Cause is the ID of the note that led to this one, or 0 for the system itself. IDs begin again in each turn.
	ID, Cause int
	// Other is the target of a link.
	Other entity.Entity
	// RequiredBy names the component that brought an inserted one along.
	RequiredBy string
}

// IsProblem reports whether the note is a warning or an error.
func (n Note) IsProblem() bool { return n.Kind == Warned || n.Kind == Failed }

// MaxDetails is how many notes of each kind but Logged one turn gives in full. One
// more note counts the rest, so that watching a flood costs little.
const MaxDetails = 16

// A NoteKind says what a [Note] reports.
type NoteKind uint8

// The kinds of note.
const (
	Logged NoteKind = iota
	Warned
	Failed
	Sent
	Read
	Spawned
	Despawned
	Inserted
	Removed
	// Observed says that Observer ran for Entity, on the occasion in Subject. Its cause is
	// the change or trigger that set it off, and it is the cause of all that it did.
	Observed
	// Triggered says that the event Subject, with Value, was triggered on Entity or on none.
	Triggered
	// Related and Unrelated say that the link of Subject from Entity to Other came or went.
	Related
	Unrelated
	// StateChanged says that the state Subject took Value, as Sender had asked. Text is "menu → playing".
	StateChanged
	// NoteKinds is the number of kinds.
	NoteKinds
)

// The codes of warnings and errors, by which tools tell them apart.
const (
	DeadEntity  = "dead-entity"  // a command was skipped
	UnknownName = "unknown-name" // a constraint was ignored
	UnknownKey  = "unknown-key"  // a system asked about a key that does not exist
	Dropped     = "dropped"      // events or removals were dropped before anyone read them

	// These are mistakes in a script that JavaScript does not report.
	LostWrite       = "lost-write"       // it wrote to a built-in component without Mut
	MissingField    = "missing-field"    // it read a field that is not there
	NotANumber      = "nan"              // it wrote NaN to a component or resource
	WrongType       = "wrong-type"       // it wrote text to a number's field, or the like
	WriteToHandle   = "write-to-handle"  // it used what ResMut or Local gives without calling get
	DroppedArgument = "dropped-argument" // it passed an argument or an option that has no effect
	SharedObject    = "shared-object"    // it sent or inserted one object twice, and then changed it
	Suspicious      = "suspicious"       // its source has code that is valid, and hardly ever meant

	// Overran is for a script that was stopped for taking too much time or memory.
	// Another run need not stop it at the same point.
	Overran = "overran"
)
