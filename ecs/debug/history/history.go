package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// DefaultBudget is the memory that history may take, in bytes.
const DefaultBudget = 256 << 20

// Options say what a History runs.
type Options struct {
	// Build returns a fresh App, the same each time. A journal that changes the code brings its own.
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
	OnNote func(note trace.Note, repeat bool)
	// PassOverruns lets a move go on after a system was stopped for time or memory.
	PassOverruns bool
}

// A History is a cursor that can also make history: it runs new frames, takes edits
// and starts new futures. Only Status is safe for other goroutines.
type History struct {
	Cursor
	// Signals let others follow the history as it is made.
	Signals      Signals
	passOverruns bool
	log          noteLog
	births       birthLog
	cuts         []replay.Cut
	// inheritedCuts counts the cuts at the beginning that were made by another timeline, or under older code.
	inheritedCuts int
	// cutBytes is the memory of the futures that the cuts hold.
	cutBytes int
	// code is the latest to have taken over the run, or nil.
	code   *replay.Code
	steady steadiness
}

// Open builds the App and stands before Startup's first system.
func Open(ctx context.Context, options Options) (*History, error) {
	known, budget := replay.Past{Journal: options.Journal, Cuts: options.Cuts}.Clone(), cmp.Or(options.Budget, DefaultBudget)
	h := &History{passOverruns: options.PassOverruns}
	h.Track = Track{journal: known.Journal, supply: options.Frames}
	h.setCuts(known.Cuts)
	h.inheritedCuts, h.births.allowance = len(h.cuts), max(0, budget)/birthsShare
	h.log.onNote = options.OnNote
	shared := &runContext{ctx: ctx, build: options.Build, track: &h.Track, followActor: h.followActor}
	if h.code = h.latestChange().Code; h.code != nil {
		shared.build = h.code.First.Build
	}
	h.births.wanted = budget > 0 || known.HasForeignEdits()
	r, err := shared.newRunner()
	h.log.add(0, r.Notes()...)
	if err != nil {
		return nil, err
	}
	h.setHead(moment{}, r.World())
	h.past.start(r, budget)
	if h.births.wanted {
		h.births.set(replay.BirthsAtStart(r.World()))
	}
	h.applyJournalledEdits(nil)
	return h, nil
}

// LatestBuild builds the latest code of the run.
func (h *History) LatestBuild() replay.Build {
	if h.code != nil {
		return h.code.Build
	}
	return h.FirstBuild()
}

// Notes returns the recent notes of all of history, oldest first, apart from
// warnings and errors. The first past of them lie at or before the timeline's
// position. Do not change them.
func (h *History) Notes() (notes []trace.Note, past int) {
	past = len(h.log.notesUpTo(h.now.Position))
	if h.point != nil {
		told := len(slices.DeleteFunc(slices.Clone(h.point.notes), trace.Note.IsProblem))
		past = min(past, len(h.log.notesUpTo(h.Before(h.now.Position)))+told)
	}
	return h.log.notes, past
}

// Problems returns the warnings and errors up to the timeline's position, oldest first.
func (h *History) Problems() []Problem {
	if h.point != nil && !slices.ContainsFunc(h.point.notes, trace.Note.IsProblem) {
		return h.log.problemsUpTo(h.Before(h.now.Position))
	}
	return h.log.problemsUpTo(h.now.Position)
}

// Warn adds a warning about the run itself, at the head.
func (h *History) Warn(text string) {
	h.log.add(h.head.Edits, trace.Note{Kind: trace.Warned, At: h.head.Position, Text: text})
}
