package inspect

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
)

// A Note tells one thing that a system did. Of each kind but Logged, one turn gives 16
// in full and then one that counts the rest. What belongs to a cascade of observers has
// 1,024 to itself, and a note is never given without those that led to it.
//
//	struct {
//		Kind    NoteKind
//		At      Position // just after the system
//		System  string   // the label of the one whose turn it is; empty outside turns
//		Text    string   // a log line, warning or error; for an entity, its label
//		Subject string   // the component, event, relation, state or occasion
//		Entity  ecs.Entity
//		More    int      // if not zero, the note only stands for that many more
//
//		Value          Value  // an event's data,
//		Sender         string // who sent it,
//		SentIn, Serial int    // and which it is: frame, and number within its type
//
//		Code   string // what a warning is about: see [DeadEntity]
//		Source Source // where a warning or error arose
//		Stack  Stack  // and the user's calls that led there
//
//		Observer   string     // the label of the observer that did it, if one did
//		ID, Cause  int        // Cause is the ID of the nearest earlier note that has it, or 0 for the system itself
//		Depth      int        // the number of causes between this note and the system
//		Other      ecs.Entity // a link's target
//		RequiredBy string     // the component that brought an inserted one along
//	}
type Note = core.Note

// A NoteKind says what a [Note] reports.
type NoteKind = core.NoteKind

// The kinds of note.
const (
	Logged    NoteKind = core.Logged
	Warned    NoteKind = core.Warned
	Failed    NoteKind = core.Failed
	Sent      NoteKind = core.Sent
	Read      NoteKind = core.Read
	Spawned   NoteKind = core.Spawned
	Despawned NoteKind = core.Despawned
	Inserted  NoteKind = core.Inserted
	Removed   NoteKind = core.Removed
	// Observed says that Observer ran for Entity, on the occasion in Subject. Its cause is
	// the change or trigger that set it off, and it is the cause of all that it did.
	Observed NoteKind = core.Observed
	// Triggered says that the event Subject, with Value, was triggered on Entity or on none.
	Triggered NoteKind = core.Triggered
	// Related and Unrelated say that the link of Subject from Entity to Other came or went.
	Related   NoteKind = core.Related
	Unrelated NoteKind = core.Unrelated
	// StateChanged says that the state Subject took Value, as Sender had asked. Text is "menu → playing".
	StateChanged NoteKind = core.StateChanged
)

// The codes of the warnings that tools need to tell apart.
const (
	// DeadEntity: a command was skipped.
	DeadEntity = core.DeadEntity
	// UnknownName: a constraint was ignored.
	UnknownName = core.UnknownName
	// UnknownKey: a system asked about a key that does not exist.
	UnknownKey = core.UnknownKey
	// LostWrite: a script wrote to a built-in component without Mut.
	LostWrite = "lost-write"
)

// A CycleError is what [App.Start] returns for constraints that no order can meet.
//
//	struct{ Schedule ecs.Schedule; Chain []string; Source Source }
type CycleError = core.CycleError

// A Stack lists calls in the user's code. Its Calls method returns them, the innermost
// first. Two stacks with the same calls are equal.
type Stack = core.Stack

// A Call is one frame of a [Stack].
//
//	struct{ Function string; Source Source }
type Call = core.Call

// StackOf returns the stack of those calls, the innermost first.
func StackOf(calls []Call) Stack { return core.StackOf(calls) }

// WrongKey returns the text of the warning [UnknownKey], or "" if a key has that name.
func WrongKey(name string) string {
	if keycode.Known(name) {
		return ""
	}
	return keycode.Explain(name)
}
