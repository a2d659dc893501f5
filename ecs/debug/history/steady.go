package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// To find the last write to a value, a search runs the past again, back to that write. That is slow
// for a script. Comparing keyframes is not enough, since a value can change and change back between
// two. So while a script first runs, history compares a little data after each step, and remembers
// since when it has not changed. BenchmarkRatioWhyOnAValueFromStartup measures the gain.

// steadiness knows which types have kept all their values, and since when.
type steadiness struct {
	// reference is the latest keyframe, and upTo the latest moment that was compared with it.
	reference *core.World
	upTo      moment
	since     map[*storage.Type]moment
	// actors counts the times that an observer has begun or ended within the step that is under way.
	actors int
}

// maxSteadyCost bounds the comparing after each step, in bytes of Go data. A script's own
// data must be exported first, which makes each byte of it cost scriptCost.
const (
	maxSteadyCost = 256 << 10
	scriptCost    = 32
)

// followSteadiness is called after each new step, once a keyframe has been taken if one is due.
func (h *History) followSteadiness(step replay.Step) {
	s, w := &h.steady, (*core.World)(step.World)
	if !w.App().Opaque() || h.past.opaque() {
		*s = steadiness{}
		return
	}
	if s.reference == nil || s.reference.Types() != w.Types() || s.upTo != h.previous(h.head) {
		*s = steadiness{}
	}
	s.upTo, s.actors = h.head, 0
	s.compare(w)
	if keyframe := h.past.archive.keyframes.find(h.head); keyframe != nil && keyframe.world != nil {
		s.choose((*core.World)(keyframe.world), w.App().HasObservers())
	}
}

// followActor compares within a step too, since an observer can undo a write before the step has ended.
func (h *History) followActor(r *runner) {
	const maxActors = 64
	s, w := &h.steady, (*core.World)(r.World())
	if r.Moment().Before(h.head) || s.reference == nil || s.reference.Types() != w.Types() {
		return
	}
	if s.actors++; s.actors > maxActors {
		clear(s.since)
	}
	s.compare(w)
}

func (s *steadiness) compare(w *core.World) {
	maps.DeleteFunc(s.since, func(of *storage.Type, _ moment) bool { return !keepsValues(w, s.reference, of) })
}

// choose picks the types to compare with a new keyframe: those that are steady so far, then the cheapest.
// With observers it compares more often, and so takes only the variables that hold a single value.
func (s *steadiness) choose(keyframe *core.World, hasObservers bool) {
	costs := map[*storage.Type]int{}
	for _, column := range dataColumns(keyframe) {
		if hasObservers && (column.Type.Kind != storage.Variable || column.Value(0).Len() > 0) {
			continue
		}
		cost := 100 + column.Weight()
		if column.Type.IsDynamic() {
			cost *= scriptCost
		}
		costs[column.Type] += cost
	}
	rank := func(of *storage.Type) int {
		if _, steady := s.since[of]; steady {
			return 0
		}
		return 1
	}
	since, budget := map[*storage.Type]moment{}, maxSteadyCost
	for _, of := range slices.SortedFunc(maps.Keys(costs), func(a, b *storage.Type) int {
		return cmp.Or(rank(a)-rank(b), costs[a]-costs[b], a.ID-b.ID)
	}) {
		if costs[of] > budget {
			continue
		}
		budget -= costs[of]
		since[of] = s.upTo
		if earlier, steady := s.since[of]; steady {
			since[of] = earlier
		}
	}
	s.reference, s.since = keyframe, since
}

func dataColumns(w *core.World) []*storage.Column {
	columns := slices.Concat(w.Resources(), w.VariableColumns())
	for _, table := range w.Store().Tables {
		if table.Len() > 0 {
			columns = append(columns, table.Columns...)
		}
	}
	return columns
}

// keepsValues reports whether a type is in w as it was in reference. Entities that have
// been spawned or despawned in between do not count.
func keepsValues(w, reference *core.World, of *storage.Type) bool {
	if of.Kind != storage.Component {
		now := w.Resource(of)
		return now != nil && now.Same(reference.Resource(of))
	}
	// Most tables have the same rows as before, and are compared in one go.
	kept, oldTables := 0, reference.Store().Tables
	for i, table := range w.Store().Tables {
		column := table.Column(of)
		if column == nil || table.Len() == 0 {
			continue
		}
		if i < len(oldTables) && oldTables[i].Layout == table.Layout && slices.Equal(oldTables[i].Entities, table.Entities) {
			if !of.Same(column.At(0), oldTables[i].Column(of).At(0), table.Len()) {
				return false
			}
			kept += table.Len()
			continue
		}
		for row, e := range table.Entities {
			if !reference.Valid(e) {
				continue
			}
			if old, oldRow := reference.Find(e, of); old == nil || !of.Same(column.At(row), old.At(oldRow), 1) {
				return false
			}
			kept++
		}
	}
	return kept == survivors(w, reference, of)
}

// survivors counts the entities that have a component in reference and are alive in w.
func survivors(w, reference *core.World, of *storage.Type) (count int) {
	for _, table := range reference.Store().Tables {
		if table.Column(of) == nil {
			continue
		}
		for _, e := range table.Entities {
			if w.Valid(e) {
				count++
			}
		}
	}
	return count
}

// IsSteady reports whether the value at a path is known not to have changed in any step of a stretch.
func (h *History) IsSteady(path inspect.Path, stretch Stretch) bool {
	if frame, known := h.World().UnchangedSince(path); known && stretch.From.Frame > frame {
		return true
	}
	s, keyframes := &h.steady, h.past.archive.keyframes
	start := keyframes.upTo(h.momentAt(stretch.From))
	if start == 0 || stretch.From == (trace.Position{}) || h.point != nil || s.upTo.Before(h.momentAt(stretch.To)) {
		return false
	}
	// An entity is compared only from the first keyframe that has it, and only while it lives.
	keyframe := keyframes[start-1]
	if path.Entity != 0 && (keyframe.world == nil || !keyframe.world.Valid(path.Entity) || !h.World().Valid(path.Entity)) {
		return false
	}
	for of, since := range s.since {
		if (of.Kind == storage.Component) == (path.Entity != 0) && of.PathName() == path.Name {
			return !keyframe.at.Before(since)
		}
	}
	return false
}
