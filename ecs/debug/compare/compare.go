// Package compare serves the sandbox, and can change in any release.
// It runs the future that a timeline has left beside the one that it follows.
package compare

import (
	"cmp"
	"context"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Comparison sets the old future beside the timeline's position.
type Comparison struct {
	// Old is the old future's world at the same position.
	Old *inspect.World
	// Parted is where the two futures begin.
	Parted trace.Position
	// First names the first value that differs, and where. It is empty if none does yet.
	First string
	// Variant says how the other run differs, if it is no old future: "at 30 fps".
	Variant string

	// pairs is nil where ids mean the same in both worlds.
	pairs map[ecs.Entity]ecs.Entity
}

// Counterpart returns the entity of Old that stands for one of the present world, or
// zero. After a reload, that may have another id.
func (c Comparison) Counterpart(e ecs.Entity) ecs.Entity {
	if c.pairs != nil {
		return c.pairs[e]
	}
	if c.Old == nil || !c.Old.Valid(e) {
		return 0
	}
	return e
}

// A FormerRun is the run from before a reload.
type FormerRun struct {
	Build   func() (*ecs.App, error)
	Journal replay.Journal
	// Parted is where the new code has taken over, or the very start.
	Parted trace.Position
}

// Futures keeps the old future of a timeline, which it runs only when asked.
type Futures struct {
	ctx     context.Context // for async systems
	history *history.History
	former  *FormerRun
	// variant, if set, stands in for the old future until there is a newer one.
	variant *check.Variant

	// seen tells whether there has been an edit since the last look.
	seen    struct{ cuts, edits int }
	stopped bool

	old    *history.History
	parted trace.Position
	// otherCode is set if the old future is the run from before a reload.
	otherCode bool
	// checked is how far the futures have been compared, and first what was found there.
	checked trace.Position
	first   string
}

// New listens to a timeline.
func New(ctx context.Context, h *history.History) *Futures {
	f := &Futures{ctx: ctx, history: h}
	h.Signals.FutureChanged.Listen(func(trace.Position) { f.reset() })
	return f
}

// Against sets the old future, until an edit or a fork leaves a newer one.
func (f *Futures) Against(former FormerRun) {
	f.former = &former
	f.reset()
}

// Vary compares with a variant of the run from now on.
func (f *Futures) Vary(variant *check.Variant) {
	f.noticeEdits()
	f.variant, f.stopped = variant, false
}

func (f *Futures) reset() { f.old, f.variant, f.stopped = nil, nil, false }

// Stop lets the old future go, until there is a newer one or Resume is called.
func (f *Futures) Stop() {
	f.noticeEdits()
	f.old, f.stopped = nil, true
}

// Resume undoes Stop.
func (f *Futures) Resume() { f.stopped = false }

func (f *Futures) noticeEdits() {
	h, before := f.history, f.seen
	f.seen.cuts, f.seen.edits = h.OwnCuts(), len(h.Edits())
	if f.seen == before {
		return
	}
	f.variant, f.stopped, f.checked, f.first = nil, false, f.parted, ""
	// A further edit at the same position has the same old future.
	if _, parted, _ := h.FormerJournal(); parted != f.parted || before.cuts == 0 {
		f.old = nil
	}
}

// open reports whether there is an old future.
func (f *Futures) open() (bool, error) {
	f.noticeEdits()
	if f.stopped || f.old != nil {
		return !f.stopped, nil
	}
	h := f.history
	_, budget := h.Memory()
	options := history.Options{Build: h.FirstBuild(), Budget: cmp.Or(budget/4, budget), PassOverruns: true}
	// Beyond what it knew, the old future gets the input of the new.
	options.Frames = func(frame int) inspect.Frame {
		known, _ := h.Frame(frame)
		return known
	}
	journal, parted, edited := h.FormerJournal()
	options.Journal, f.parted, f.otherCode = journal, parted, !edited
	if !edited {
		if f.former == nil {
			return false, nil
		}
		options.Build, options.Journal, f.parted = f.former.Build, f.former.Journal, f.former.Parted
	}
	old, err := history.Open(f.ctx, options)
	f.old, f.checked, f.first = old, f.parted, ""
	return err == nil, err
}

// Compare reports false if there is no old future. If it is cancelled, the next
// call goes on from where it got to.
func (f *Futures) Compare(ctx context.Context) (Comparison, bool, error) {
	f.noticeEdits()
	if f.variant != nil && !f.stopped {
		other, first, err := f.variant.Follow(ctx)
		return Comparison{Old: other, First: first, Variant: f.variant.String()}, err == nil, err
	}
	if ok, err := f.open(); !ok {
		return Comparison{}, false, err
	}
	h := f.history
	if err := f.catchUp(ctx); err != nil {
		return Comparison{}, false, err
	}
	if err := f.follow(ctx, h.World()); err != nil {
		return Comparison{}, false, err
	}
	found := Comparison{Old: f.old.World(), Parted: f.parted}
	if f.otherCode {
		found.pairs = h.Counterparts(h.World(), f.old)
	}
	switch here := h.Position(); {
	case f.first != "" && f.checked.Compare(here) <= 0:
		found.First = f.first
	case f.checked.Compare(here) <= 0 && h.Within().Index == 0 && inStep(found.Old, h.World()):
		found.First = f.firstDifference(h.World())
		if h.World().FrameEnded() || here == f.parted {
			f.checked, f.first = here, found.First
		}
	}
	return found, true, nil
}

// inStep reports whether two worlds of one frame have both ended it, or have taken the same turns.
func inStep(a, b *inspect.World) bool {
	if a.FrameEnded() || b.FrameEnded() {
		return a.FrameEnded() == b.FrameEnded()
	}
	for i := range a.Position().Turn {
		one, _ := a.Turn(i)
		if other, _ := b.Turn(i); one != other {
			return false
		}
	}
	return true
}

// catchUp compares the ends of the frames that have gone by unseen. Within a frame,
// the two futures may take their turns in different orders.
func (f *Futures) catchUp(ctx context.Context) error {
	h := f.history
	here := h.Position()
	upToDate := here.Frame == 0 || f.checked != f.parted && f.checked.Compare(h.EndOf(here.Frame-1)) >= 0
	if f.first != "" || upToDate || f.checked.Compare(here) >= 0 {
		return nil
	}
	var failure error
	err := h.Scan(ctx, f.checked, here, func(step replay.Step) bool {
		if !step.First && !step.World.FrameEnded() || f.editFollows(step) {
			return true
		}
		failure = f.follow(ctx, step.World)
		if failure == nil {
			f.checked, f.first = step.World.Position(), f.firstDifference(step.World)
		}
		return failure == nil && f.first == ""
	})
	return cmp.Or(err, failure)
}

// editFollows reports whether a scan's next step is an edit at the same position.
func (f *Futures) editFollows(step replay.Step) bool {
	at, edits := step.World.Position(), f.history.Edits()[:f.history.EditsMade()]
	last := sort.Search(len(edits), func(i int) bool { return edits[i].At.Compare(at) > 0 }) - 1
	if last < 0 || edits[last].At != at {
		return false
	}
	if step.First {
		return at == trace.Position{}
	}
	return step.Edit != &edits[last].Edit
}

// follow takes the old future to where a world of the new one stands.
func (f *Futures) follow(ctx context.Context, w *inspect.World) error {
	at := w.Position()
	if w.FrameEnded() {
		at.Turn = replay.EndOfFrame
	}
	return f.old.Seek(ctx, at)
}
