package check

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// DefaultFrames is the length of a check that is given none: ten seconds.
const DefaultFrames = 600

// A Keeper checks the run of a timeline, and keeps what it has found.
type Keeper struct {
	timeline *history.Timeline
	report   *Report
	status   atomic.Pointer[history.Status]
	// pairs are those of order.
	order *core.Order
	pairs []Pair
}

// NewKeeper returns a Keeper that has not checked yet.
func NewKeeper(timeline *history.Timeline) *Keeper { return &Keeper{timeline: timeline} }

// DefaultFrames covers what has been played, up to a minute.
func (k *Keeper) DefaultFrames() int {
	return min(max(DefaultFrames, k.timeline.Length()), 6*DefaultFrames)
}

// Run checks the first frames of the timeline. Those beyond its history have no input.
func (k *Keeper) Run(ctx context.Context, frames int) (Report, error) {
	defer k.status.Store(nil)
	step := k.timeline.World().Clock().FixedStep
	report, err := Run(ctx, Options{
		Build:    k.timeline.Options().Build,
		Journal:  Fit(k.timeline.Journal(), frames, func(int) inspect.Frame { return inspect.Frame{Duration: step} }),
		Patient:  true,
		Progress: func(status history.Status) { k.status.Store(&status) },
	})
	if err == nil {
		k.report, k.order = &report, nil
	}
	return report, err
}

// Fit cuts a journal to some number of frames, or fills it up with more.
func Fit(journal history.Journal, frames int, more func(frame int) inspect.Frame) history.Journal {
	fitted := history.Journal{Frames: slices.Clone(journal.Frames[:min(frames, len(journal.Frames))])}
	for len(fitted.Frames) < frames {
		fitted.Frames = append(fitted.Frames, more(len(fitted.Frames)+1))
	}
	fitted.Edits = slices.DeleteFunc(slices.Clone(journal.Edits), func(edit history.Edit) bool { return edit.At.Frame > frames })
	return fitted
}

// Status reports false unless a check is running. Any goroutine may call it.
func (k *Keeper) Status() (history.Status, bool) {
	if status := k.status.Load(); status != nil {
		return *status, true
	}
	return history.Status{}, false
}

// Findings returns those of the latest check.
func (k *Keeper) Findings() []Finding {
	if k.report == nil {
		return nil
	}
	return k.report.Findings
}

// Pairs returns the undeclared pairs, with the verdicts of the latest check.
func (k *Keeper) Pairs() []Pair {
	w := k.timeline.World()
	if order := (*core.World)(w).Order(); order != k.order {
		k.order, k.pairs = order, UndeclaredPairs(w)
		if k.report != nil {
			k.pairs = k.report.judge(k.pairs, precedenceOf(w.Systems()).index)
		}
	}
	return k.pairs
}

// judge fills in the verdicts, and adds the pairs that matter though they declare nothing in common.
func (r *Report) judge(pairs []Pair, place map[string]int) []Pair {
	tested := map[[2]string]Pair{}
	for _, pair := range r.Pairs {
		if place[pair.First] > place[pair.Second] {
			pair.First, pair.Second = pair.Second, pair.First
		}
		tested[[2]string{pair.First, pair.Second}] = pair
	}
	for i, pair := range pairs {
		key := [2]string{pair.First, pair.Second}
		if known, ok := tested[key]; ok {
			pairs[i].Verdict = known.Verdict
			delete(tested, key)
		} else if r.swapped[pair.First] && r.swapped[pair.Second] {
			pairs[i].Verdict = Harmless // They never met on the same data.
		}
	}
	for _, pair := range tested {
		if pair.Verdict == Matters {
			pairs = append(pairs, pair)
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(place[a.First], place[b.First]), cmp.Compare(place[a.Second], place[b.Second]))
	})
	return pairs
}
