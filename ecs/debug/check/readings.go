package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A large world is sampled. The rows that are looked at move on every so many beats.
const (
	rowsWatched     = 96
	beatsPerSample  = 16
	numbersWatched  = 48 // of one component or resource
	suspectsOfField = 4  // in one beat
	// lasting is the number of beats in a row after which a difference is more than
	// something that happened a frame sooner or later.
	lasting = 5
)

// A reading is what one number did during one beat, at each rate.
type reading struct {
	serial, beat int
	// path is that in the run at the usual rate.
	path     inspect.Path
	entities [3]ecs.Entity
	from, to [3]float64
	// field is the same for the same number of entities that are alike.
	field, subject string
	// differing counts the beats in a row in which its change has depended on the rate,
	// and growing those in which it was larger at the higher rates.
	differing, growing int
	// quickens is set if the gap between the rates has changed. A second system may then have forgotten delta too.
	quickens bool
	// first is the reading with which the growing began. In that one, latest is the last reading of the next second.
	first, latest *reading
}

// A watch compares the three runs at the end of each beat.
type watch struct {
	runs [3]*run
	// pairings lead from the entities at the usual rate to those at each.
	pairings    [3]*replay.Pairing
	before, now [3]*inspect.World
	serial      int
	// last and next hold the readings that differed in the last beat and in this one.
	last, next map[readingKey]*reading
	// suspects holds, by beat, the readings that grow with the rate.
	suspects map[int][]*reading
	// crowd counts this beat's suspects, by field.
	crowd map[string]int
	// drifts holds, by field, the first reading that had differed for long.
	drifts map[string]*reading
}

type readingKey struct {
	entity ecs.Entity
	path   string
}

func newWatch(runs [3]*run) *watch {
	w := &watch{runs: runs, suspects: map[int][]*reading{}, drifts: map[string]*reading{}}
	for rate := range runs {
		w.pairings[rate] = replay.Pair(nil, nil)
	}
	return w
}

// look is called when some number of beats is over.
func (w *watch) look(beats int) {
	w.before, w.last, w.next, w.crowd = w.now, w.next, map[readingKey]*reading{}, map[string]int{}
	for rate, r := range w.runs {
		w.now[rate] = (*inspect.World)(r.engine.SnapshotWithoutVariables((*core.World)(w.before[rate])))
		w.pairings[rate].Update(w.runs[usual].births, r.births)
	}
	if beats == 0 {
		return
	}
	for _, table := range storeOf(w.now[usual]).Tables {
		for i := range min(table.Len(), rowsWatched) {
			e := table.Entities[(i+(beats-1)/beatsPerSample*rowsWatched)%table.Len()]
			var entities [3]ecs.Entity
			for rate, pairing := range w.pairings {
				entities[rate] = pairing.IDs[e]
			}
			for _, t := range table.Types {
				if !isDerived(t.Name) && !slices.Contains(entities[:], 0) {
					w.read(beats, entities, t.Name, table.Index)
				}
			}
		}
	}
	for _, name := range w.now[usual].Resources() {
		if !isEngineResource(name) {
			w.read(beats, [3]ecs.Entity{}, name, 0)
		}
	}
}

// read compares one component or resource.
func (w *watch) read(beat int, entities [3]ecs.Entity, name string, table int) {
	var from, to [3]cell
	for rate, e := range entities {
		to[rate] = cellAt(w.now[rate], e, name)
		if to[rate].column == nil {
			return
		}
	}
	if to[slow].identical(to[fast]) {
		return
	}
	for rate, e := range entities {
		from[rate] = cellAt(w.before[rate], e, name)
		if from[rate].column == nil {
			return
		}
	}
	left := numbersWatched
	value.Differences(to[slow].value(), to[fast].value(), nil, func(fields []string, _, _ value.Value) bool {
		r := reading{beat: beat, path: inspect.Path{Entity: entities[usual], Name: name, Fields: fields}, entities: entities}
		for rate := range rates {
			r.from[rate], r.to[rate] = from[rate].number(fields), to[rate].number(fields)
		}
		if r.differs() {
			w.note(r, table)
		}
		left--
		return left > 0
	})
}

func (w *watch) note(r reading, table int) {
	world, key := w.now[usual], readingKey{r.path.Entity, r.path.Name + "." + strings.Join(r.path.Fields, ".")}
	last := w.last[key]
	if last == nil {
		last = &reading{field: fmt.Sprint(table, " ", world.Name(r.path.Entity), " ", fieldOf(r.path))}
	}
	w.serial++
	r.serial, r.field, r.differing = w.serial, last.field, last.differing+1
	w.next[key] = &r
	if r.grows() {
		r.growing, r.first = last.growing+1, last.first
		if r.first == nil {
			r.first = &r
		}
		r.quickens = math.Abs(r.growth()-2) < 1e-6 && math.Abs(r.gap()-last.gap()) > r.noise()
		if r.growing <= beatsPerSecond {
			r.first.latest = &r
		}
		w.crowd[r.field]++
		if w.crowd[r.field] <= suspectsOfField {
			w.suspects[r.beat] = append(w.suspects[r.beat], &r)
		}
	}
	if r.differing >= lasting && w.drifts[r.field] == nil && !r.followsClock() {
		w.drifts[r.field], r.subject = &r, describe(world, r.path)
	}
	if r.first == &r && w.crowd[r.field] <= suspectsOfField {
		r.subject = describe(world, r.path)
	}
}

func (r *reading) change(rate int) float64 { return r.to[rate] - r.from[rate] }

// gap is how much more the number changes at the fast rate than at the slow one.
func (r *reading) gap() float64 { return r.change(fast) - r.change(slow) }

// pace is the size of the largest change.
func (r *reading) pace() float64 {
	return max(math.Abs(r.change(slow)), math.Abs(r.change(usual)), math.Abs(r.change(fast)))
}

// noise is the size of a difference that means nothing.
func (r *reading) noise() float64 { return 1e-4*r.pace() + 4*rounding(r.to[slow], r.to[fast]) }

// differs reports whether the change depends on the rate. It is false for what is no number.
func (r *reading) differs() bool {
	return math.Abs(r.gap()) > r.noise() || r.pace() > 0 && r.doubles()
}

// growth compares the step from the usual rate to the fast one with that from the
// slow rate to the usual. It is 2 for a forgotten delta, however much else is added
// to the same number. It is about a half where shorter frames only make a sum more exact.
func growth(at [3]float64) float64 { return (at[fast] - at[usual]) / (at[usual] - at[slow]) }

func (r *reading) growth() float64 {
	return growth([3]float64{r.change(slow), r.change(usual), r.change(fast)})
}

// doubles looks at the totals, for a number that changes only every so many frames.
func (r *reading) doubles() bool {
	return math.Abs(growth(r.to)-2) < 0.01 && math.Abs(r.to[fast]-r.to[slow]) > r.noise()
}

// grows reports whether the change is larger at the higher rates. The range is wide, because damping gives less than 2.
func (r *reading) grows() bool { return r.growth() > 0.7 && r.growth() < 4 || r.doubles() }

// startsAlike reports whether the three runs agreed before this beat.
func (r *reading) startsAlike() bool {
	return math.Abs(r.from[fast]-r.from[slow]) <= r.noise() && math.Abs(r.from[usual]-r.from[slow]) <= r.noise()
}

// followsClock reports whether the number is in proportion to delta, like the distance moved
// in one frame, or to frameCount. Such a number is meant to differ.
func (r *reading) followsClock() bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= 0.25*math.Abs(b) }
	return near(r.to[slow], 2*r.to[usual]) && near(r.to[usual], 2*r.to[fast]) ||
		r.change(usual) == 2*r.change(slow) && r.change(fast) == 2*r.change(usual)
}
