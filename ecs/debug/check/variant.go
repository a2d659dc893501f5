package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Variant is the other run behind a finding, which follows a timeline so that
// the two can be seen side by side.
type Variant struct {
	ctx      context.Context // for async systems
	timeline *history.History
	// Either rate is set, or pair and swap.
	rate int
	pair Pair
	swap arrangement

	// plain runs as the timeline does. leader does too, a frame ahead, to draw the random numbers.
	leader, plain, other *run
	twins                *twins
	// pairing leads from the entities of plain to those of other, at another frame rate.
	pairing *replay.Pairing
	beats   beatJournal
	first   string
}

// Swapped returns the variant with two systems the other way round, even against their constraints.
func Swapped(ctx context.Context, timeline *history.History, a, b inspect.System) (*Variant, error) {
	w := timeline.World()
	p := precedenceOf(w.Systems())
	if p.index[a.Label] > p.index[b.Label] {
		a, b = b, a
	}
	switch {
	case a.Label == b.Label:
		return nil, fmt.Errorf("cannot swap %s with itself", a.Label)
	case a.Schedule == inspect.Observer && b.Schedule == inspect.Observer:
		return nil, errors.New("observers run in the order added, and cannot be swapped")
	case !sharing.InOneGroup(a, b):
		return nil, fmt.Errorf("%s is in %s and %s is in %s: only systems of one schedule can swap", a.Label, a.Heading(), b.Label, b.Heading())
	}
	pairs := setOf(UndeclaredPairs(w))
	swap := func(order []string) []string { return p.join(order, a.Label, b.Label, true, pairs.share) }
	return &Variant{ctx: ctx, timeline: timeline, pair: Pair{First: a.Label, Second: b.Label}, swap: swap}, nil
}

// AtRate returns the variant at another frame rate.
func AtRate(ctx context.Context, timeline *history.History, rate int) (*Variant, error) {
	if !slices.Contains(rates[:], rate) {
		return nil, fmt.Errorf("a run can be compared at 30, 60 or 120 frames a second, not at %d", rate)
	}
	return &Variant{ctx: ctx, timeline: timeline, rate: rate}, nil
}

// String says how the variant differs: "at 30 fps".
func (v *Variant) String() string {
	if v.rate > 0 {
		return fmt.Sprintf("at %d fps", v.rate)
	}
	return fmt.Sprintf("with %s and %s swapped", v.pair.First, v.pair.Second)
}

// Follow returns the variant's world at the timeline's position, and names the first
// thing that differs. If it is cancelled, the next call goes on from where it got to.
func (v *Variant) Follow(ctx context.Context) (world *inspect.World, first string, err error) {
	here := v.timeline.Position()
	if v.plain == nil || v.plain.world.Position().Compare(here) > 0 {
		if err := v.start(); err != nil {
			return nil, "", err
		}
	}
	v.learnFrames()
	whole := here.Frame
	if !v.timeline.World().FrameEnded() && v.rate == 0 {
		whole--
	}
	for frame := v.plain.frame(); frame <= whole; frame++ {
		if err := cmp.Or(ctx.Err(), v.finish(frame)); err != nil {
			return nil, "", err
		}
	}
	first = v.first
	if whole < here.Frame {
		first, err = v.enter(here)
	}
	return v.other.world.Snapshot(nil), first, err
}

func (v *Variant) start() error {
	var runs [3]*run
	for i := range runs {
		var err error
		if runs[i], err = startRun(v.ctx, v.timeline.LatestBuild(), atFrameEnds(v.timeline.Journal())); err != nil {
			return err
		}
	}
	v.leader, v.plain, v.other = runs[0], runs[1], runs[2]
	v.other.random.replayed, v.other.original, v.other.rearrange = v.leader.random.draws, v.leader, v.swap
	v.other.setOrder(v.other.order)
	v.twins, v.pairing, v.beats, v.first = newTwins(v.plain, v.other), replay.Pair(nil, nil), beatJournal{}, ""
	return nil
}

// learnFrames takes in the frames that the timeline has gained.
func (v *Variant) learnFrames() {
	journal := *v.plain.Journal
	for len(journal.Frames) < v.timeline.Length() {
		frame, _ := v.timeline.Frame(len(journal.Frames) + 1)
		journal.Frames = append(journal.Frames, frame)
	}
	*v.leader.Journal, *v.plain.Journal = journal, journal
	if v.rate == 0 {
		*v.other.Journal = journal
	} else if len(v.beats.ends) <= len(journal.Frames) {
		v.beats = beatJournalOf(journal, v.plain.world.Clock().MaxDelta)
		*v.other.Journal = v.beats.at(v.rate)
	}
}

// finish takes the runs to the end of one of the timeline's frames.
func (v *Variant) finish(frame int) error {
	err := v.leader.finish(frame, nil)
	switch {
	case err != nil:
		return err
	case v.rate > 0:
		beats := beatAt(v.beats.ends[frame])
		err = cmp.Or(v.plain.finish(frame, nil), v.other.finish(framesIn(beats, v.rate), nil))
		if gap := v.plain.world.Clock().Elapsed - v.other.world.Clock().Elapsed; v.first == "" && gap.Abs() < time.Microsecond {
			v.first = v.spell(frame, v.firstGap())
		}
	case v.first != "":
		err = cmp.Or(v.plain.finish(frame, nil), v.other.finish(frame, nil))
	default:
		var d *difference
		d, err = v.twins.runFrame(frame, nil)
		v.first = v.spell(frame, d)
	}
	return err
}

// enter takes the runs of a swap into a frame. Between the two systems they always differ, so it does not compare there.
func (v *Variant) enter(here trace.Position) (first string, err error) {
	err = v.leader.finish(here.Frame, nil)
	for err == nil && v.plain.world.Position().Compare(here) < 0 {
		err = cmp.Or(v.plain.step(), v.other.step())
	}
	last := lastTurnOf(v.plain.world).System
	at, from, to := slices.Index(v.plain.order, last), slices.Index(v.plain.order, v.pair.First), slices.Index(v.plain.order, v.pair.Second)
	if between := min(from, to) <= at && at < max(from, to); v.first != "" || between {
		return v.first, err
	}
	return v.spell(here.Frame, v.twins.compare()), err
}

// firstGap finds a number that differs by more than rounding at the other frame rate.
func (v *Variant) firstGap() (d *difference) {
	const maxRows = 2000 // of a table: this runs between two pictures
	w := v.plain.world
	v.pairing.Update(v.plain.births, v.other.births)
	look := func(e ecs.Entity, name string) {
		ours, theirs := cellAt(w, e, name), cellAt(v.other.world, v.pairing.IDs[e], name)
		if d != nil || theirs.column == nil || ours.identical(theirs) || isDerived(name) || e == 0 && isEngineResource(name) {
			return
		}
		value.Differences(ours.value(), theirs.value(), nil, func(fields []string, a, b value.Value) bool {
			if a.Kind() == value.Number && !v.twins.refers(a) && math.Abs(a.Number()-b.Number()) > 100*rounding(a.Number(), b.Number()) {
				d = &difference{subject: describe(w, inspect.Path{Entity: e, Name: name, Fields: fields}) + " is"}
				d.one, d.other = contrast(a, b)
			}
			return d == nil
		})
	}
	for _, table := range storeOf(w).Tables {
		for _, e := range table.Entities[:min(table.Len(), maxRows)] {
			for _, t := range table.Types {
				look(e, t.Name)
			}
		}
	}
	for _, name := range w.Resources() {
		look(0, name)
	}
	if d == nil && w.Count() != v.other.world.Count() {
		return counts(w, v.other.world)
	}
	return d
}

func (v *Variant) spell(frame int, d *difference) string {
	if d == nil {
		return ""
	}
	return fmt.Sprintf("frame %d: %s %s, and %s %s", frame, d.subject, d.one, d.other, v)
}
