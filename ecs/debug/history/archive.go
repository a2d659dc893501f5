package history

import (
	"slices"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A snapshot is what is known of the world at one moment.
type snapshot struct {
	at moment
	// world is a snapshot, or nil if only the hash was kept.
	world *inspect.World
	// app is the one that it was taken from, and the only one that may be able to restore it.
	app  *inspect.App
	hash string
	// notes are those of the step that led here.
	notes []trace.Note
	// bytes is what it added to the archive.
	bytes int
	// unconfirmed is set until the run that it was taken from has met a known hash.
	unconfirmed bool
}

// sum returns the hash, which is worked out only when it is first needed.
func (s *snapshot) sum() string {
	if s.hash == "" {
		s.hash = s.world.Hash()
	}
	return s.hash
}

func (s *snapshot) restorable() bool { return s.app != nil && s.app.CanRestore(s.world) }

// unfrozen returns a snapshot that has yet to be frozen: its world is a runner's own.
func unfrozen(at moment, w *inspect.World, notes []trace.Note) snapshot {
	return snapshot{at: at, world: w, app: (*inspect.App)((*core.World)(w).App()), notes: notes}
}

// A series holds snapshots in order.
type series []snapshot

// upTo counts the snapshots at or before m.
func (s series) upTo(m moment) int {
	if len(s) == 0 || s[len(s)-1].at.Before(m) {
		return len(s)
	}
	return sort.Search(len(s), func(i int) bool { return m.Before(s[i].at) })
}

func (s series) find(m moment) *snapshot {
	if n := s.upTo(m); n > 0 && s[n-1].at == m {
		return &s[n-1]
	}
	return nil
}

// An archive keeps snapshots within a budget.
type archive struct {
	// keyframes span all of history, and thin out as they age. The first is the
	// very start, which is never dropped.
	keyframes series
	// window holds snapshots close together, around the position on show.
	window series
	// hashes stand in for keyframes that are too large. They also stay when an opaque sim's
	// keyframes are thinned out, so that a run of it soon meets something to be checked against.
	hashes series
	// nearby has at most one more keyframe, shortly before the turn that is being stepped through.
	nearby series

	budget, bytes int
	// reserved is the part of the budget that the journal takes.
	reserved int
	// windowBytes is roughly the window's part of bytes.
	windowBytes int
	// keyframeBytes is what the latest keyframe added: about the part of the world that changes.
	keyframeBytes int
	// latest is the snapshot that the next is most likely to share memory with.
	latest *inspect.World
}

const (
	// windowShare is the window's part of the budget, as a divisor.
	windowShare = 4
	// noteBytes is what a note takes, with an allowance for its text.
	noteBytes     = 256
	snapshotBytes = 96
	// minEntityBytes is the least that an entity counts for in a keyframe, even if all its memory is shared with the window.
	minEntityBytes = 16
)

// freeze returns a snapshot of a world, which shares what it can with the one before.
func (a *archive) freeze(w *inspect.World) *inspect.World {
	a.latest = w.Snapshot(a.latest)
	return a.latest
}

// store counts a snapshot against the budget, and returns what it has added.
func (a *archive) store(in *series, s snapshot) (bytes int) {
	bytes = snapshotBytes + len(s.notes)*noteBytes
	if s.world != nil {
		bytes += s.world.Retain()
	}
	s.bytes = bytes
	*in = slices.Insert(*in, in.upTo(s.at), s)
	a.bytes += bytes
	return bytes
}

func (a *archive) release(s *snapshot) {
	bytes := snapshotBytes + len(s.notes)*noteBytes
	if s.world != nil {
		bytes += s.world.Release()
	}
	*s = snapshot{}
	a.bytes -= bytes
}

// nearestRestorable returns the latest snapshot, at or before m, that its App can go on from.
func (a *archive) nearestRestorable(m moment) (nearest snapshot, found bool) {
	for _, s := range slices.Backward(a.keyframes[:a.keyframes.upTo(m)]) {
		if s.restorable() {
			nearest, found = s, true
			break
		}
	}
	for _, kept := range []series{a.window, a.nearby} {
		if n := kept.upTo(m); n > 0 && kept[n-1].restorable() && (!found || nearest.at.Before(kept[n-1].at)) {
			nearest, found = kept[n-1], true
		}
	}
	return nearest, found
}

// nearestAfter returns the earliest moment, at or after m, whose hash is known.
func (a *archive) nearestAfter(m, head moment) moment {
	for _, kept := range []series{a.keyframes, a.window, a.hashes} {
		if kept.find(m) != nil {
			return m
		}
		if n := kept.upTo(m); n < len(kept) && kept[n].at.Before(head) {
			head = kept[n].at
		}
	}
	return head
}

// checkpointAfter returns the next snapshot to check a run against: a keyframe or a
// hash on the way, or else any snapshot at its end. It is nil if there is none.
func (a *archive) checkpointAfter(m, end moment) *snapshot {
	next := a.window.find(end)
	for _, kept := range []series{a.keyframes, a.hashes} {
		if n := kept.upTo(m); n < len(kept) && !end.Before(kept[n].at) && (next == nil || kept[n].at.Before(next.at)) {
			next = &kept[n]
		}
	}
	if next == nil || m == end {
		return nil
	}
	next.sum()
	checkpoint := *next // a copy, because a series shifts
	return &checkpoint
}

// addKeyframe keeps the world at the head, and thins out others to make room. take
// is only called if a keyframe is needed, and fits.
func (a *archive) addKeyframe(head snapshot, take func(previous *inspect.World) *inspect.World, opaque bool) {
	m, room := head.at, a.budget-a.budget/windowShare-a.reserved
	switch {
	case a.keyframes.find(m) != nil:
		return
	case len(a.keyframes) > 0 && a.keyframeBytes > room/2:
		a.addHash(head)
	default:
		a.latest = take(a.latest)
		head.world = a.latest
		a.keyframeBytes = max(a.store(&a.keyframes, head), head.world.Count()*minEntityBytes)
	}
	for a.bytes-a.windowBytes > room && len(a.keyframes) > 1 {
		a.thin(m, opaque)
	}
	for a.bytes-a.windowBytes > room && len(a.hashes) > 2 {
		a.release(&a.hashes[0])
		a.hashes = a.hashes[1:]
	}
}

// setNearby replaces the nearby keyframe, if there is room for it.
func (a *archive) setNearby(keyframe snapshot) {
	a.nearby = a.truncate(a.nearby, moment{})
	if a.keyframeBytes < a.budget/windowShare {
		a.store(&a.nearby, keyframe)
	}
}

func (a *archive) addHash(of snapshot) {
	if a.hashes.find(of.at) == nil {
		a.store(&a.hashes, snapshot{at: of.at, hash: of.sum()})
	}
}

// thin drops the keyframe that will be missed least: an old one with close neighbours.
func (a *archive) thin(head moment, opaque bool) {
	last := len(a.keyframes) - 1
	least, leastLoss := last, 0.0
	for i := 1; i < last; i++ {
		gap := float64(a.keyframes[i+1].at.Frame - a.keyframes[i-1].at.Frame)
		if loss := gap * gap / float64(head.Frame-a.keyframes[i].at.Frame+1); least == last || loss < leastLoss {
			least, leastLoss = i, loss
		}
	}
	dropped := &a.keyframes[least]
	if opaque || least == last {
		a.addHash(*dropped)
	}
	a.release(dropped)
	a.keyframes = slices.Delete(a.keyframes, least, least+1)
}

// addToWindow keeps a copy of s, and makes room at the end that is further from focus.
func (a *archive) addToWindow(s snapshot, focus moment) {
	if a.window.find(s.at) != nil {
		return
	}
	s.world, s.notes = a.freeze(s.world), slices.Clone(s.notes)
	a.windowBytes += a.store(&a.window, s)
	for len(a.window) > minInWindow && a.windowIsOverfull() {
		before, last := a.window.upTo(focus), len(a.window)-1
		if before > len(a.window)-before {
			a.forget(0)
			a.window = a.window[1:]
		} else {
			a.forget(last)
			a.window = a.window[:last]
		}
	}
}

const (
	// minInWindow holds the position on show, the one before, and an edit between them.
	minInWindow = 4
	maxInWindow = 20_000
)

func (a *archive) windowIsOverfull() bool {
	return a.windowBytes > a.budget/windowShare || a.bytes+a.reserved > a.budget || len(a.window) > maxInWindow
}

func (a *archive) forget(i int) {
	a.windowBytes -= a.window[i].bytes
	a.release(&a.window[i])
}

// filterWindow forgets the window's snapshots that keep does not want.
func (a *archive) filterWindow(keep func(*snapshot) bool) {
	for i := range a.window {
		if !keep(&a.window[i]) {
			a.forget(i)
		}
	}
	a.window = slices.DeleteFunc(a.window, func(s snapshot) bool { return s.world == nil })
}

// confirmWindow keeps the unconfirmed snapshots of a run that agreed with history, and
// forgets those of one that did not.
func (a *archive) confirmWindow(agreed bool) {
	a.filterWindow(func(s *snapshot) bool {
		s.unconfirmed = s.unconfirmed && !agreed
		return !s.unconfirmed
	})
}

// dropAfter forgets everything later than m.
func (a *archive) dropAfter(m moment) {
	a.filterWindow(func(s *snapshot) bool { return !m.Before(s.at) })
	a.keyframes, a.hashes, a.nearby = a.truncate(a.keyframes, m), a.truncate(a.hashes, m), a.truncate(a.nearby, m)
}

func (a *archive) truncate(s series, last moment) series {
	kept := s.upTo(last)
	for i := kept; i < len(s); i++ {
		a.release(&s[i])
	}
	return s[:kept]
}

// capacity is about how many snapshots of whole frames the window has room for.
func (a *archive) capacity() int { return max(0, a.budget) / windowShare / max(1, a.keyframeBytes) }
