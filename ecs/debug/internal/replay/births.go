package replay

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unique"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// Births lists the entities that a run has spawned, in order, with who spawned them. It serves
// to find the same entity in another run. An id cannot do that, because one more spawn early
// on changes all later ids.
type Births []batch

// A batch holds alike entities that one step spawned in a row.
type batch struct {
	at Moment
	// spawner is the label of a system, byEdit or bySetUp.
	spawner string
	// kind is zero for entities that the same step despawned again.
	kind     unique.Handle[Kind]
	entities []ecs.Entity
}

// The spawners that are not systems.
const (
	byEdit  = "an edit"
	bySetUp = "the set-up"
)

// BirthsAtStart returns those of the entities that exist before Startup.
func BirthsAtStart(w *inspect.World) Births {
	return Births(nil).add(Moment{}, bySetUp, bySetUp, w, slices.Collect(w.Entities(0)))
}

// Add appends the births of the step that has led to a moment.
func (b Births) Add(at Moment, step Step) Births {
	switch {
	case len(step.Spawned) == 0:
		return b
	case step.Edit != nil:
		return b.add(at, byEdit, byEdit, step.World, step.Spawned)
	}
	system := (*core.World)(step.World).Turn(at.Turn - 1).System
	return b.add(at, system.Label, system.Name, step.World, step.Spawned)
}

func (b Births) add(at Moment, label, name string, w *inspect.World, spawned []ecs.Entity) Births {
	tableOf := func(e ecs.Entity) *storage.Table {
		table, _ := (*core.World)(w).Store().Locate(e)
		return table
	}
	for len(spawned) > 0 {
		first, n := spawned[0], 1
		for n < len(spawned) && tableOf(spawned[n]) == tableOf(first) && w.Name(spawned[n]) == w.Name(first) {
			n++
		}
		next := batch{at: at, spawner: label, entities: slices.Clone(spawned[:n])}
		if w.Valid(first) {
			next.kind = unique.Make(Kind{name, w.Name(first), strings.Join(w.Components(first), " ")})
		}
		b, spawned = append(b, next), spawned[n:]
	}
	return b
}

// UpTo returns the births at or before a moment.
func (b Births) UpTo(m Moment) Births {
	return b[:sort.Search(len(b), func(i int) bool { return m.Before(b[i].at) })]
}

func (b Births) inFrame(frame int) Births {
	from := sort.Search(len(b), func(i int) bool { return b[i].at.Frame >= frame })
	to := sort.Search(len(b), func(i int) bool { return b[i].at.Frame > frame })
	return b[from:to]
}

// frames yields the births frame by frame.
func (b Births) frames() iter.Seq[Births] {
	return func(yield func(Births) bool) {
		for rest := b; len(rest) > 0; {
			frame := rest.inFrame(rest[0].at.Frame)
			if !yield(frame) {
				return
			}
			rest = rest[len(frame):]
		}
	}
}

// All yields each entity with its spawner, oldest first.
func (b Births) All() iter.Seq2[ecs.Entity, string] {
	return func(yield func(ecs.Entity, string) bool) {
		for _, batch := range b {
			for _, e := range batch.entities {
				if !yield(e, batch.spawner) {
					return
				}
			}
		}
	}
}

// Origin returns who spawned an entity, and the position just after that. The spawner is "" if it is not listed.
func (b Births) Origin(e ecs.Entity) (spawner string, at trace.Position) {
	found := b.batchOf(e)
	return found.spawner, found.at.Position
}

func (b Births) batchOf(e ecs.Entity) batch {
	for _, batch := range slices.Backward(b) {
		if slices.Contains(batch.entities, e) {
			return batch
		}
	}
	return batch{}
}

// Bytes returns the memory that the births take.
func (b Births) Bytes() (bytes int) {
	for _, each := range b {
		bytes += int(unsafe.Sizeof(each)) + cap(each.entities)*int(unsafe.Sizeof(ecs.Entity(0)))
	}
	return bytes
}

// Forget drops the oldest frames of which no entity is alive in w, until it has freed that many
// bytes. Frames go whole, because a birth is counted among all those of its frame.
func (b Births) Forget(bytes int, w *inspect.World) (kept Births) {
	hasLiving := func(each batch) bool { return slices.ContainsFunc(each.entities, w.Valid) }
	for frame := range b.frames() {
		isLatest := frame[0].at.Frame == b[len(b)-1].at.Frame
		if bytes <= 0 || isLatest || slices.ContainsFunc(frame, hasLiving) {
			kept = append(kept, frame...)
		} else {
			bytes -= frame.Bytes()
		}
	}
	return kept
}
