package history

import (
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// A Status says what a timeline is busy with.
type Status struct {
	// System is the label of the system that is running, if any.
	System string
	// Done and Total count the frames of a long move. Total is zero otherwise.
	Done, Total int
	// Count is set by work that is no move. It says in words how far that has come,
	// and Done and Total are then good only for a bar.
	Count string
}

// progress is the part of a timeline that other goroutines may read.
type progress struct {
	runner      atomic.Pointer[replay.Runner]
	done, total atomic.Int64
}

func (p *progress) status() Status {
	return Status{System: p.runner.Load().Running(), Done: int(p.done.Load()), Total: int(p.total.Load())}
}

// begin reports a move of that many frames, until end is called.
func (p *progress) begin(frames int) {
	p.done.Store(0)
	p.total.Store(int64(frames))
}

func (p *progress) end() { p.total.Store(0) }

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
func (h *History) Overview() Overview {
	o := Overview{Length: h.Length(), InPast: h.InPast(), Undoable: len(h.cuts), Errors: h.log.errorFrames(), RerunsBecause: h.past.obstacle}
	o.Memory, o.Budget = h.Memory()
	for _, at := range h.log.stateChanges {
		o.StateChanges = append(o.StateChanges, at.Frame)
	}
	for _, edit := range h.Edits() {
		o.Edits = append(o.Edits, edit.At.Frame)
	}
	return o
}
