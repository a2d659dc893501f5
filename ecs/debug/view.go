package debug

import (
	"context"
	"iter"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// World returns the world at the timeline's position. It is good until the next
// call that takes a context.
func (t *Timeline) World() *inspect.World { return t.history.World() }

// An Overview describes a timeline's history as a whole.
type Overview struct {
	// Length is the number of frames whose duration and input are known.
	Length int
	// InPast is set when going forwards would repeat known history.
	InPast bool
	// Undoable counts the edits and forks that can be undone.
	Undoable int
	// Edits holds the frame of each edit, and Errors those in which a system began to fail.
	Edits, Errors []int
	// StateChanges holds the frames in which a state has changed.
	StateChanges []int
	// RerunsBecause says why the past is run again from frame 0, or is "" if keyframes restore it.
	RerunsBecause string
	// Memory is what history takes, and Budget what it may, in bytes.
	Memory, Budget int
}

// Overview describes the history.
func (t *Timeline) Overview() Overview {
	h := t.history
	o := Overview{Length: h.Length(), InPast: h.InPast(), Undoable: h.Cuts(), Errors: h.ErrorFrames()}
	o.Memory, o.Budget = h.Memory()
	o.RerunsBecause = h.RerunsBecause()
	for _, at := range h.StateChanges() {
		o.StateChanges = append(o.StateChanges, at.Frame)
	}
	for _, edit := range h.Edits() {
		o.Edits = append(o.Edits, edit.At.Frame)
	}
	return o
}

// Frame returns the duration and input of a frame, if they are known.
func (t *Timeline) Frame(frame int) (inspect.Frame, bool) { return t.history.Frame(frame) }

// FixedSteps returns the number of fixed steps in a frame, or 0 if it has never begun.
func (t *Timeline) FixedSteps(frame int) int { return t.history.FixedSteps(frame) }

// Notes returns the latest few thousand notes of all of history, oldest first,
// apart from warnings and errors. The first past of them lie at or before the
// timeline's position. Do not change them.
func (t *Timeline) Notes() (notes []inspect.Note, past int) { return t.history.Notes() }

// A Problem is a warning or an error, with how often it has come up.
//
//	struct {
//		inspect.Note // its first occurrence
//		Last  inspect.Position
//		Count int
//	}
type Problem = history.Problem

// Problems returns the warnings and errors up to the timeline's position, oldest first.
func (t *Timeline) Problems() []Problem { return t.history.Problems() }

// An Activity is what one system did in its turn.
//
//	struct {
//		Before, After *inspect.World // snapshots, for inspect.Diff
//		Notes         []inspect.Note
//	}
type Activity = history.Activity

// Activity returns what the system just before the timeline's position did. For a
// frame's first system, that includes the advance of Time and Input.
func (t *Timeline) Activity(ctx context.Context) (Activity, error) { return t.history.Activity(ctx) }

// A Status says what a timeline is busy with.
//
//	struct {
//		System      string // the one that is running, if any
//		Done, Total int    // the frames of a long move; Total is zero otherwise
//	}
type Status = history.Status

// Status may be called from any goroutine.
func (t *Timeline) Status() Status {
	if status, checking := t.debugger.Checks.Status(); checking {
		return status
	}
	return t.history.Status()
}

// Changes is [inspect.Diff] without the engine's own advance of Time and Input,
// which falls in the turn of whichever system comes first.
func Changes(before, after *inspect.World) iter.Seq[inspect.Change] {
	return search.Changes(before, after)
}

// An OverrunError says that a system was stopped for taking too much time or memory.
//
//	struct {
//		Note inspect.Note // the system's error
//		// InPast is set if a move needed to run that turn again, which cannot be done
//		// exactly. Otherwise the turn has just been taken, and the move has ended after it.
//		InPast bool
//	}
type OverrunError = history.OverrunError

// ByRow is the unit that steps through the rows of the next system's outermost query
// loops, and then to its end. Within a system, [inspect.World.Row] says where the
// world stands, and an edit applies at the system's end.
const ByRow Unit = history.ByRow
