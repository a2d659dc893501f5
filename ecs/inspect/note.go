package inspect

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// A Note tells an observer one thing that a system did. Of each kind but Logged,
// one run gives 16 in full and then one that counts the rest.
//
//	struct {
//		Kind    NoteKind
//		At      Position // just after the system
//		System  string   // its label; empty outside systems
//		Text    string   // a log line, warning or error; for an entity, its label
//		Subject string   // the component or event
//		Entity  ecs.Entity
//		More    int      // if not zero, the note only stands for that many more
//
//		Value          Value  // an event's data,
//		Sender         string // who sent it,
//		SentIn, Serial int    // and which it is: frame, and number within its type
//
//		Code   string // what a warning is about: see [DeadEntity]
//		Source Source // where a warning or error arose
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
)

// The codes of the warnings that tools need to tell apart.
const (
	// DeadEntity: a command was skipped.
	DeadEntity = core.DeadEntity
	// UnknownName: a constraint was ignored.
	UnknownName = core.UnknownName
	// LostWrite: a script wrote to a built-in component without Mut.
	LostWrite = "lost-write"
)

// A CycleError is what [App.Start] returns for constraints that no order can meet.
//
//	struct{ Schedule ecs.Schedule; Chain []string; Source Source }
type CycleError = core.CycleError
