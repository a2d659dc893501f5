package check

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// DefaultFrames is the length of a check that is given none: ten seconds.
const DefaultFrames = 600

// Results checks the run of a timeline, and keeps what it has found.
type Results struct {
	timeline *history.History
	report   *Report
	status   atomic.Pointer[history.Status]
	// pairs were found by that evidence.
	evidence sharing.Evidence
	pairs    []Pair
}

// NewResults returns those of a timeline that has not been checked yet.
func NewResults(timeline *history.History) *Results {
	return &Results{timeline: timeline}
}

// DefaultFrames covers what has been played, up to a minute.
func (r *Results) DefaultFrames() int {
	return min(max(DefaultFrames, r.timeline.Length()), 6*DefaultFrames)
}

// Run checks the first frames of the timeline. Those beyond its history have no input.
func (r *Results) Run(ctx context.Context, frames int) (Report, error) {
	defer r.status.Store(nil)
	step := r.timeline.World().Clock().FixedStep
	report, err := Run(ctx, Options{
		Build:    r.timeline.LatestBuild(),
		Journal:  Fit(r.timeline.Journal(), frames, func(int) inspect.Frame { return inspect.Frame{Duration: step} }),
		Patient:  true,
		Progress: func(status history.Status) { r.status.Store(&status) },
	})
	if err == nil {
		r.report, r.evidence = &report, sharing.Evidence{}
	}
	return report, err
}

// Fit cuts a journal to some number of frames, or fills it up with more.
func Fit(journal replay.Journal, frames int, more func(frame int) inspect.Frame) replay.Journal {
	fitted := replay.Journal{Frames: slices.Clone(journal.Frames[:min(frames, len(journal.Frames))])}
	for len(fitted.Frames) < frames {
		fitted.Frames = append(fitted.Frames, more(len(fitted.Frames)+1))
	}
	fitted.Edits = slices.DeleteFunc(slices.Clone(journal.Edits), func(edit replay.Edit) bool { return edit.At.Frame > frames })
	return fitted
}

// Status reports false unless a check is running. Any goroutine may call it.
func (r *Results) Status() (history.Status, bool) {
	if status := r.status.Load(); status != nil {
		return *status, true
	}
	return history.Status{}, false
}

// Findings returns those of the latest check, folded.
func (r *Results) Findings() []Finding {
	if r.report == nil {
		return nil
	}
	return r.report.folded
}

// Pairs returns the undeclared pairs, with the verdicts of the latest check.
func (r *Results) Pairs() []Pair {
	w := r.timeline.World()
	if evidence := sharing.EvidenceOf(w); evidence != r.evidence {
		r.evidence, r.pairs = evidence, UndeclaredPairs(w)
		if r.report != nil {
			r.pairs = r.report.judge(r.pairs, precedenceOf(w.Systems()).index)
		}
	}
	return r.pairs
}

// judge fills in the verdicts, and adds the pairs that matter though they declare nothing in common.
func (r *Report) judge(pairs []Pair, place map[string]int) []Pair {
	tested := map[swap]Pair{}
	for _, pair := range r.Pairs {
		if place[pair.First] > place[pair.Second] {
			pair.First, pair.Second = pair.Second, pair.First
		}
		tested[pair.swap()] = pair
	}
	for i, pair := range pairs {
		if known, ok := tested[pair.swap()]; ok {
			pairs[i].Verdict = known.Verdict
			delete(tested, pair.swap())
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
