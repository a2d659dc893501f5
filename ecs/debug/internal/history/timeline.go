package history

import (
	"cmp"
	"context"
	"slices"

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
	// Cuts are those of the journal that can be undone.
	Cuts []Cut
	// Frames supplies each frame beyond the journal, once. Without it, a frame
	// lasts one fixed step and has no input.
	Frames func(frame int) inspect.Frame
	// Budget is in bytes. Zero means DefaultBudget. Below zero no snapshots are
	// kept while running, and going back runs from the start.
	Budget int
	// OnNote is told of each note when it first happens, but not when history is
	// gone over again. A repeat is a warning or error that the log has already.
	OnNote func(note inspect.Note, repeat bool)
	// PassOverruns lets a move go on after a system was stopped for time or memory.
	PassOverruns bool
}

// A Timeline stands at one position of a run, and can go to any other. Only Status
// is safe for other goroutines.
type Timeline struct {
	Track
	options Options
	// now is the moment on show.
	now moment
	// row is 0 between systems. Within one, capture holds it.
	row     int
	capture *rowCapture
	past    replayer
	log     noteLog
	births  birthLog
	cuts    []Cut
	// inheritedCuts counts the first of the cuts, which another timeline has made.
	inheritedCuts int
	// cutBytes is the memory of the futures that the cuts hold.
	cutBytes int
	// code is the latest to have taken over the run, or nil.
	code      *Code
	pace      paceMeter
	steady    steadiness
	listeners []Listener
	scribes   []Scribe
}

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
	// Partial marks a part of a step, which only ScanActors gives. It is the work of Observer, if that is set.
	Partial  bool
	Observer string
}

// A Listener follows the history as it is made.
type Listener interface {
	// Made is told of each step when it first happens.
	Made(Step)
	// Cut is told when history after the timeline's position has been dropped or replaced.
	Cut()
}

// A Scribe is told all that it needs to write a timeline down.
type Scribe interface {
	// Made is told of each step when it first happens.
	Made(Step)
	// Forked is told when the journal has been ended at a cut, by a fork or before an edit.
	Forked(Cut)
	// Undone is told when the future that a cut had dropped is back.
	Undone(Cut)
	// Moved is told after each move.
	Moved()
}

// birthsShare is the part of the budget that remembers the births of dead entities, as a divisor.
const birthsShare = 32

// Open builds the App and stands before Startup's first system.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	known, budget := Past{options.Journal, options.Cuts}.Clone(), cmp.Or(options.Budget, DefaultBudget)
	t := &Timeline{Track: Track{journal: known.Journal, supply: options.Frames}, options: options}
	t.options.Journal, t.options.Cuts = Journal{}, nil
	t.setCuts(known.Cuts)
	t.inheritedCuts, t.births.allowance = len(t.cuts), max(0, budget)/birthsShare
	t.log.onNote = options.OnNote
	shared := &runContext{ctx: ctx, build: options.Build, track: &t.Track}
	shared.tracksSpawns = budget > 0 || slices.ContainsFunc(known.Edits, isForeign)
	r, err := shared.newRunner()
	t.log.add(r.notes...)
	if err != nil {
		return nil, err
	}
	t.setHead(moment{}, r.world())
	t.past.start(r, budget)
	if shared.tracksSpawns {
		t.births.add(t.head, bySetUp, r.world(), slices.Collect(r.world().Entities(0)))
	}
	t.applyJournalledEdits(nil)
	return t, nil
}

// Listen adds a listener.
func (t *Timeline) Listen(l Listener) { t.listeners = append(t.listeners, l) }

// AddScribe adds a scribe.
func (t *Timeline) AddScribe(s Scribe) { t.scribes = append(t.scribes, s) }

// Options returns the options that the timeline was opened with, without their journal.
// Their Build is that of the latest code.
func (t *Timeline) Options() Options { return t.options }

// World returns the world at the timeline's position. It is good until the next
// call that takes a context.
func (t *Timeline) World() *inspect.World { return t.past.shown }

// FirstWorld returns the world before Startup, and before any edit.
func (t *Timeline) FirstWorld() *inspect.World { return t.past.archive.keyframes[0].world }

// Position returns where the timeline stands.
func (t *Timeline) Position() inspect.Position { return t.now.Position }

// InPast reports whether going forwards would repeat known history.
func (t *Timeline) InPast() bool {
	// A change of code that waits for the frame's end is nothing that has happened before.
	ahead := t.journal.Edits[t.now.edits:]
	return t.now != t.head || t.now.Frame < t.Length() || len(ahead) > 1 || len(ahead) == 1 && ahead[0].Code == nil
}

// Memory returns the bytes that history takes, and its budget.
func (t *Timeline) Memory() (used, budget int) { return t.past.usedBytes(), t.past.archive.budget }

// Status may be called from any goroutine.
func (t *Timeline) Status() Status { return t.past.progress.status() }

// Notes returns the recent notes of all of history, oldest first, apart from
// warnings and errors. The first past of them lie at or before the timeline's
// position. Do not change them.
func (t *Timeline) Notes() (notes []inspect.Note, past int) {
	past = len(t.log.notesUpTo(t.now.Position))
	if row := t.currentRow(); row != nil {
		told := len(slices.DeleteFunc(slices.Clone(row.notes), isProblem))
		past = min(past, len(t.log.notesUpTo(t.Before(t.now.Position)))+told)
	}
	return t.log.notes, past
}

// Problems returns the warnings and errors up to the timeline's position, oldest first.
func (t *Timeline) Problems() []Problem {
	if row := t.currentRow(); row != nil && !slices.ContainsFunc(row.notes, isProblem) {
		return t.log.problemsUpTo(t.Before(t.now.Position))
	}
	return t.log.problemsUpTo(t.now.Position)
}

// ErrorFrames returns the frames, in all of history, in which a system began to fail.
func (t *Timeline) ErrorFrames() []int { return t.log.errorFrames() }

// Corrections names the results that the run has met, and that the first release got wrong.
func (t *Timeline) Corrections() []string { return t.past.runner.engine().Corrections() }

// RerunsBecause says why the past is run again from frame 0, or is "" if keyframes restore it.
func (t *Timeline) RerunsBecause() string { return t.past.obstacle }

// StateChanges returns the positions, in all of history, at which a state has changed. Do not change them.
func (t *Timeline) StateChanges() []inspect.Position { return t.log.stateChanges }

// Warn adds a warning about the run itself, at the head.
func (t *Timeline) Warn(text string) {
	t.log.add(inspect.Note{Kind: inspect.Warned, At: t.head.Position, Text: text})
}

// An Activity is what one system did in its turn.
type Activity struct {
	// Before and After are snapshots, to compare with inspect.Diff.
	Before, After *inspect.World
	Notes         []inspect.Note
}

// Activity returns what the system just before the timeline's position did.
// Edits made since are no part of it. Within a system, it is what the latest row did.
func (t *Timeline) Activity(ctx context.Context) (Activity, error) {
	if row := t.currentRow(); row != nil {
		return Activity{row.before, row.after, row.notes[row.firstNote:]}, nil
	}
	after, err := t.past.lookWithNotes(ctx, t.arrivalAt(t.now.Position))
	if err != nil || t.now.Position == (inspect.Position{}) {
		return Activity{Before: after.world, After: after.world}, err
	}
	before, err := t.past.look(ctx, t.momentAt(t.Before(t.now.Position)))
	return Activity{before.world, after.world, after.notes}, err
}
