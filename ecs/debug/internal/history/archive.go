package history

import (
	"slices"
	"sort"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A shot is what is known of the world at one moment.
type shot struct {
	at moment
	// world is a snapshot, or nil if only the hash was kept.
	world *inspect.World
	hash  string
	// notes are those of the step that led here.
	notes []inspect.Note
	// weight is what it added to the archive.
	weight int
	// unconfirmed is set until the run that it was taken from has met a known hash.
	unconfirmed bool
}

func (s *shot) sum() string {
	if s.hash == "" {
		s.hash = s.world.Hash()
	}
	return s.hash
}

// A shelf holds shots in order.
type shelf []shot

// upTo counts the shots at or before m.
func (s shelf) upTo(m moment) int {
	if len(s) == 0 || s[len(s)-1].at.before(m) {
		return len(s)
	}
	return sort.Search(len(s), func(i int) bool { return m.before(s[i].at) })
}

func (s shelf) find(m moment) *shot {
	if n := s.upTo(m); n > 0 && s[n-1].at == m {
		return &s[n-1]
	}
	return nil
}

// An archive keeps shots within a budget.
type archive struct {
	// keyframes span all of history, and thin out as they age. The first is the
	// very start, which is never dropped.
	keyframes shelf
	// window holds shots close together, around the position on show.
	window shelf
	// hashes stand in for keyframes that are too large, or that were thinned out
	// from an opaque sim, whose runner must not run far to be checked.
	hashes shelf

	budget, bytes int
	// reserved is the part of the budget that the journal takes.
	reserved int
	// windowBytes is roughly the window's part of bytes.
	windowBytes int
	// weight is what the latest keyframe added: about the part of the world that changes.
	weight int
	// latest is the snapshot that the next is most likely to share memory with.
	latest *inspect.World
}

const (
	// windowShare is the window's part of the budget, as a divisor.
	windowShare = 4
	// noteBytes is what a note takes, with an allowance for its text.
	noteBytes = 256
	shotBytes = 96
	// leastEntityBytes keeps a keyframe that shares all with the window from seeming weightless.
	leastEntityBytes = 16
)

func (a *archive) snapshot(w *inspect.World) *inspect.World {
	a.latest = w.Snapshot(a.latest)
	return a.latest
}

func (a *archive) shelve(on *shelf, s shot) (bytes int) {
	bytes = shotBytes + len(s.notes)*noteBytes
	if s.world != nil {
		bytes += s.world.Retain()
	}
	s.weight = bytes
	*on = slices.Insert(*on, on.upTo(s.at), s)
	a.bytes += bytes
	return bytes
}

func (a *archive) release(s *shot) {
	bytes := shotBytes + len(s.notes)*noteBytes
	if s.world != nil {
		bytes += s.world.Release()
	}
	*s = shot{}
	a.bytes -= bytes
}

// nearestBefore returns the latest shot with a world, at or before m.
func (a *archive) nearestBefore(m moment) shot {
	nearest := a.keyframes[a.keyframes.upTo(m)-1]
	if n := a.window.upTo(m); n > 0 && nearest.at.before(a.window[n-1].at) {
		return a.window[n-1]
	}
	return nearest
}

// nearestAfter returns the earliest moment, at or after m, whose hash is known.
func (a *archive) nearestAfter(m, head moment) moment {
	for _, shelf := range []shelf{a.keyframes, a.window, a.hashes} {
		if shelf.find(m) != nil {
			return m
		}
		if n := shelf.upTo(m); n < len(shelf) && shelf[n].at.before(head) {
			head = shelf[n].at
		}
	}
	return head
}

// checkpointAfter returns the next shot to check a run against: a keyframe or a
// hash on the way, or else any shot at its end. It is nil if there is none.
func (a *archive) checkpointAfter(m, end moment) *shot {
	next := a.window.find(end)
	for _, shelf := range []shelf{a.keyframes, a.hashes} {
		if n := shelf.upTo(m); n < len(shelf) && !end.before(shelf[n].at) && (next == nil || shelf[n].at.before(next.at)) {
			next = &shelf[n]
		}
	}
	if next == nil || m == end {
		return nil
	}
	next.sum()
	checkpoint := *next // a copy, because shelves shift
	return &checkpoint
}

// addKeyframe keeps the world at the head, and thins out others to make room.
func (a *archive) addKeyframe(m moment, w *inspect.World, opaque bool, reserved int) {
	a.reserved = reserved
	room := a.budget - a.budget/windowShare - reserved
	switch {
	case a.keyframes.find(m) != nil || a.hashes.find(m) != nil:
		return
	case len(a.keyframes) > 0 && a.weight > room/2:
		a.addHash(shot{at: m, world: w})
	default:
		a.weight = max(a.shelve(&a.keyframes, shot{at: m, world: a.snapshot(w)}), w.Count()*leastEntityBytes)
	}
	for a.bytes-a.windowBytes > room && len(a.keyframes) > 1 {
		a.thin(m, opaque)
	}
	for a.bytes-a.windowBytes > room && len(a.hashes) > 2 {
		a.release(&a.hashes[0])
		a.hashes = a.hashes[1:]
	}
}

func (a *archive) addHash(of shot) {
	if a.hashes.find(of.at) == nil {
		a.shelve(&a.hashes, shot{at: of.at, hash: of.sum()})
	}
}

// thin drops the keyframe that is missed least: one with close neighbours, long ago.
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

// remember adds a step to the window, and makes room at the end that is further from focus.
func (a *archive) remember(m moment, step Step, focus moment, unconfirmed bool) {
	if a.window.find(m) != nil {
		return
	}
	a.windowBytes += a.shelve(&a.window, shot{at: m, world: a.snapshot(step.World), notes: slices.Clone(step.Notes), unconfirmed: unconfirmed})
	for len(a.window) > fewestInWindow && (a.windowBytes > a.budget/windowShare || a.bytes+a.reserved > a.budget || len(a.window) > mostInWindow) {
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
	// fewestInWindow holds the position on show, the one before, and an edit between them.
	fewestInWindow = 4
	mostInWindow   = 20_000
)

func (a *archive) forget(i int) {
	a.windowBytes -= a.window[i].weight
	a.release(&a.window[i])
}

// sift forgets the window's shots that keep does not want.
func (a *archive) sift(keep func(*shot) bool) {
	for i := range a.window {
		if !keep(&a.window[i]) {
			a.forget(i)
		}
	}
	a.window = slices.DeleteFunc(a.window, func(s shot) bool { return s.world == nil })
}

// conclude keeps the unconfirmed shots of a run that agreed with history, and
// forgets those of one that did not.
func (a *archive) conclude(agreed bool) {
	a.sift(func(s *shot) bool {
		s.unconfirmed = s.unconfirmed && !agreed
		return !s.unconfirmed
	})
}

// dropAfter forgets everything later than m.
func (a *archive) dropAfter(m moment) {
	a.sift(func(s *shot) bool { return !m.before(s.at) })
	for _, shelf := range []*shelf{&a.keyframes, &a.hashes} {
		kept := shelf.upTo(m)
		for i := kept; i < len(*shelf); i++ {
			a.release(&(*shelf)[i])
		}
		*shelf = (*shelf)[:kept]
	}
}

// reach is about how many shots of whole frames the window has room for.
func (a *archive) reach() int { return max(0, a.budget) / windowShare / max(1, a.weight) }
