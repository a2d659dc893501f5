// Package history lets a run go backwards.
//
// A [Journal] holds all that came in: each frame's duration and input, and every
// edit. Keyframes hold the whole state now and then. To look at the past, the
// [Timeline] restores the keyframe before it and runs forwards again, up to the
// next keyframe: if the hash is the same there, what it saw on the way really happened.
//
// A sim that keeps state outside the world is opaque. No keyframe can restore it,
// so it is run again from frame 0, and it pays for quick steps back by keeping a
// snapshot after every system of its latest frames.
package history

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// DefaultBudget is the memory that history may take, in bytes.
const DefaultBudget = 256 << 20

// Options say what a Timeline runs.
type Options struct {
	// Build returns a fresh App, the same each time.
	Build func() (*ecs.App, error)
	// Journal holds frames and edits that are known already.
	Journal Journal
	// Frames supplies each frame beyond the journal, once. Without it, a frame
	// lasts one fixed step and has no input.
	Frames func(frame int) inspect.Frame
	// Budget is in bytes. Zero means DefaultBudget. Below zero no snapshots are
	// kept while running, and going back runs from the start.
	Budget int
	// OnNote is told of each note when it first happens, but not when history is
	// gone over again. A repeat is a warning or error that the log has already.
	OnNote func(note inspect.Note, repeat bool)
}

// A Timeline is a run with its past. Only Status is safe for other goroutines.
type Timeline struct {
	options Options
	// ctx is for async systems. It outlives every move, so that cancelling a move
	// never changes what a system does.
	ctx context.Context

	journal Journal
	inputs  int // the number of input events that have come in
	shape   frameShape
	// steps holds the number of fixed steps of each frame that has begun, from frame 0.
	steps []uint16
	log   log
	cuts  []cut

	// head is the latest moment that has ever been run, and now the one on show.
	head, now moment
	view      *inspect.World
	runner    *runner
	archive   archive
	// nextKeyframe is the frame at whose end one is due.
	nextKeyframe int
	opaque       bool
	// proven is set once running again from a keyframe has given the same result.
	proven bool
	// unrepeatable is set once even a fresh run has gone differently.
	unrepeatable bool
	listeners    []Listener

	running     atomic.Pointer[inspect.App]
	done, total atomic.Int64
}

// A moment is a position, with the number of edits made since the start. An edit
// leads to a new moment at the same position.
type moment struct {
	inspect.Position
	edits int
}

func (m moment) compare(other moment) int {
	return cmp.Or(m.Compare(other.Position), cmp.Compare(m.edits, other.edits))
}

func (m moment) before(other moment) bool { return m.compare(other) < 0 }

// A Step is what led to a moment: a system's turn, or an edit. It is only good
// during the call that it is passed to.
type Step struct {
	// World is the world just after it.
	World *inspect.World
	// First marks the start of a scan, where there is only a World.
	First bool
	// Edit is nil for a turn, which World.LastTurn describes.
	Edit  *inspect.Edit
	Notes []inspect.Note
}

// A Listener follows the history as it is made.
type Listener interface {
	// Made is told of each step when it first happens.
	Made(Step)
	// Cut is told when history after the timeline's position has been dropped or replaced.
	Cut()
}

// Open builds the App and stands before Startup's first system.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	t := &Timeline{options: options, ctx: ctx, journal: options.Journal.clone(), steps: []uint16{0}}
	t.options.Journal = Journal{}
	t.archive.budget = cmp.Or(options.Budget, DefaultBudget)
	r, err := t.build()
	for _, note := range r.notes {
		t.tell(note)
	}
	if err != nil {
		return nil, err
	}
	t.adopt(r)
	t.opaque, t.view, t.shape = r.app.Opaque(), r.app.World(), shapeOf(r.app.World())
	t.keyframe()
	t.applyJournalledEdits(nil)
	t.now = t.head
	return t, nil
}

// Listen adds a listener.
func (t *Timeline) Listen(l Listener) { t.listeners = append(t.listeners, l) }

// Options returns the options that the timeline was opened with, without their journal.
func (t *Timeline) Options() Options { return t.options }

// World returns the world at the timeline's position. It is good until the next
// call that takes a context.
func (t *Timeline) World() *inspect.World { return t.view }

// Position returns where the timeline stands.
func (t *Timeline) Position() inspect.Position { return t.now.Position }

// Head returns the latest position that has been run.
func (t *Timeline) Head() inspect.Position { return t.head.Position }

// Length returns the number of frames whose duration and input are known.
func (t *Timeline) Length() int { return len(t.journal.Frames) }

// InPast reports whether going forwards would repeat known history.
func (t *Timeline) InPast() bool {
	return t.now != t.head || t.now.Frame < t.Length() || t.now.edits < len(t.journal.Edits)
}

// FixedSteps returns the number of fixed steps in a frame, or 0 if it has not begun.
func (t *Timeline) FixedSteps(frame int) int {
	if frame < 0 || frame >= len(t.steps) {
		return 0
	}
	return int(t.steps[frame])
}

// Memory returns the bytes that history takes, and its budget.
func (t *Timeline) Memory() (used, budget int) {
	return t.archive.bytes + t.journalBytes(), t.archive.budget
}

// A Status says what a timeline is busy with.
type Status struct {
	// System is the label of the system that is running, if any.
	System string
	// Done and Total count the frames of a long move. Total is zero otherwise.
	Done, Total int
}

// Status may be called from any goroutine.
func (t *Timeline) Status() Status {
	return Status{t.running.Load().Running(), int(t.done.Load()), int(t.total.Load())}
}

// announce reports a move of some frames, until the function that it returns is called.
func (t *Timeline) announce(frames int) (finish func()) {
	t.done.Store(0)
	t.total.Store(int64(frames))
	return func() { t.total.Store(0) }
}
