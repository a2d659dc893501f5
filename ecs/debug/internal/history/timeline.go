package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// DefaultBudget is the memory that history may take, in bytes.
const DefaultBudget = 256 << 20

// Options say what a Timeline runs.
type Options struct {
	// Build returns a fresh App, the same each time.
	Build func() (*ecs.App, error)
	// Journal holds frames and edits that are known already.
	Journal replay.Journal
	// Cuts are those of the journal that can be undone.
	Cuts []replay.Cut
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

// A Timeline is a cursor that can also make history: it runs new frames, takes edits
// and starts new futures. Only Status is safe for other goroutines.
type Timeline struct {
	Cursor
	options Options
	log     noteLog
	births  birthLog
	cuts    []replay.Cut
	// inheritedCuts counts the first of the cuts, which another timeline has made.
	inheritedCuts int
	// cutBytes is the memory of the futures that the cuts hold.
	cutBytes int
	// code is the latest to have taken over the run, or nil.
	code      *replay.Code
	pace      paceMeter
	steady    steadiness
	listeners []Listener
	scribes   []Scribe
}

// A Listener follows the history as it is made.
type Listener interface {
	// Made is told of each step when it first happens.
	Made(replay.Step)
	// Cut is told when history after the timeline's position has been dropped or replaced.
	Cut()
}

// A Scribe is told all that it needs to write a timeline down.
type Scribe interface {
	// Made is told of each step when it first happens.
	Made(replay.Step)
	// Forked is told when the journal has been ended at a cut, by a fork or before an edit.
	Forked(replay.Cut)
	// Undone is told when the future that a cut had dropped is back.
	Undone(replay.Cut)
	// Moved is told after each move.
	Moved()
}

// Open builds the App and stands before Startup's first system.
func Open(ctx context.Context, options Options) (*Timeline, error) {
	known, budget := replay.Past{Journal: options.Journal, Cuts: options.Cuts}.Clone(), cmp.Or(options.Budget, DefaultBudget)
	t := &Timeline{options: options}
	t.Track = Track{journal: known.Journal, supply: options.Frames}
	t.options.Journal, t.options.Cuts = replay.Journal{}, nil
	t.setCuts(known.Cuts)
	t.inheritedCuts, t.births.allowance = len(t.cuts), max(0, budget)/birthsShare
	t.log.onNote = options.OnNote
	shared := &runContext{ctx: ctx, build: options.Build, track: &t.Track}
	t.births.wanted = budget > 0 || known.HasForeignEdits()
	r, err := shared.newRunner()
	t.log.add(r.Notes()...)
	if err != nil {
		return nil, err
	}
	t.setHead(moment{}, r.World())
	t.past.start(r, budget)
	if t.births.wanted {
		t.births.set(replay.BirthsAtStart(r.World()))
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

// Notes returns the recent notes of all of history, oldest first, apart from
// warnings and errors. The first past of them lie at or before the timeline's
// position. Do not change them.
func (t *Timeline) Notes() (notes []inspect.Note, past int) {
	past = len(t.log.notesUpTo(t.now.Position))
	if row := t.currentRow(); row != nil {
		told := len(slices.DeleteFunc(slices.Clone(row.notes), inspect.Note.IsProblem))
		past = min(past, len(t.log.notesUpTo(t.Before(t.now.Position)))+told)
	}
	return t.log.notes, past
}

// Problems returns the warnings and errors up to the timeline's position, oldest first.
func (t *Timeline) Problems() []Problem {
	if row := t.currentRow(); row != nil && !slices.ContainsFunc(row.notes, inspect.Note.IsProblem) {
		return t.log.problemsUpTo(t.Before(t.now.Position))
	}
	return t.log.problemsUpTo(t.now.Position)
}

// ErrorFrames returns the frames, in all of history, in which a system began to fail.
func (t *Timeline) ErrorFrames() []int { return t.log.errorFrames() }

// StateChanges returns the positions, in all of history, at which a state has changed. Do not change them.
func (t *Timeline) StateChanges() []inspect.Position { return t.log.stateChanges }

// Warn adds a warning about the run itself, at the head.
func (t *Timeline) Warn(text string) {
	t.log.add(inspect.Note{Kind: inspect.Warned, At: t.head.Position, Text: text})
}
