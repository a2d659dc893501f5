package history

import (
	"slices"
	"sort"
	"strings"
	"unique"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Birth identifies an entity by how it was spawned: it was the Index'th of Count that
// one spawner gave the same name and components in one frame. It is zero where
// that is not known.
type Birth struct {
	Frame int `json:"frame"`
	Kind
	Index int `json:"index"`
	Count int `json:"count"`
	// Distinct is set if the spawner made no others that resembled them. Then they
	// can still be told after gaining or losing a component.
	Distinct bool `json:"distinct,omitempty"`
}

// A Kind is what entities share if only their order tells them apart.
type Kind struct {
	// By is a system's name. Unnamed systems go by their line, which a change of
	// code moves, so they all count as one.
	By   string `json:"by,omitempty"`
	Name string `json:"name,omitempty"`
	// Components holds their names, with spaces between.
	Components string `json:"components,omitempty"`
}

// The spawners that are no systems.
const (
	byEdit  = "an edit"
	bySetUp = "the set-up"
)

// resembles reports whether two kinds differ only in that one has further components.
func (l Kind) resembles(other Kind) bool {
	fewer, more := strings.Fields(l.Components), strings.Fields(other.Components)
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	lacking := func(component string) bool { return !slices.Contains(more, component) }
	return l.By == other.By && l.Name == other.Name && !slices.ContainsFunc(fewer, lacking)
}

// A birthLog remembers how entities were spawned. It is no part of the world.
type birthLog struct {
	batches []spawnBatch
	// bytes is the memory that it takes. Beyond nextPruning it forgets the dead.
	bytes, nextPruning int
	// allowance is the memory that it may take for the dead.
	allowance int
}

// A spawnBatch holds alike entities that one step spawned in a row.
type spawnBatch struct {
	at       moment
	kind     unique.Handle[Kind]
	entities []ecs.Entity
}

func (b spawnBatch) bytes() int {
	return int(unsafe.Sizeof(b)) + cap(b.entities)*int(unsafe.Sizeof(ecs.Entity(0)))
}

// add takes in the entities that one step has spawned. w is the world after it.
func (l *birthLog) add(at moment, by string, w *inspect.World, spawned []ecs.Entity) {
	store := (*core.World)(w).Store()
	tableOf := func(e ecs.Entity) *storage.Table {
		table, _ := store.Locate(e)
		return table
	}
	for len(spawned) > 0 {
		first, n := spawned[0], 1
		table, name := tableOf(first), w.Name(first)
		for n < len(spawned) && tableOf(spawned[n]) == table && w.Name(spawned[n]) == name {
			n++
		}
		if table != nil {
			kind := Kind{by, name, strings.Join(w.Components(first), " ")}
			batch := spawnBatch{at, unique.Make(kind), slices.Clone(spawned[:n])}
			l.batches, l.bytes = append(l.batches, batch), l.bytes+batch.bytes()
		}
		spawned = spawned[n:]
	}
	if l.bytes > max(l.nextPruning, l.allowance) {
		l.prune(w)
	}
}

// prune forgets the older frames of which no entity is alive. Frames go whole,
// because a birth is counted among all those of its frame.
func (l *birthLog) prune(w *inspect.World) {
	var kept []spawnBatch
	hasLiving := func(b spawnBatch) bool { return slices.ContainsFunc(b.entities, w.Valid) }
	for rest := l.batches; len(rest) > 0; {
		frame := l.inFrame(rest[0].at.Frame)
		rest = rest[len(frame):]
		if l.bytes <= l.allowance/2 || len(rest) == 0 || slices.ContainsFunc(frame, hasLiving) {
			kept = append(kept, frame...)
		} else {
			l.release(frame)
		}
	}
	l.batches, l.nextPruning = kept, 2*l.bytes
}

func (l *birthLog) release(batches []spawnBatch) {
	for _, batch := range batches {
		l.bytes -= batch.bytes()
	}
}

func (l *birthLog) dropAfter(m moment) {
	kept := upTo(l.batches, m)
	l.release(l.batches[len(kept):])
	l.batches = kept
}

func upTo(batches []spawnBatch, m moment) []spawnBatch {
	return batches[:sort.Search(len(batches), func(i int) bool { return m.before(batches[i].at) })]
}

func (l *birthLog) inFrame(frame int) []spawnBatch {
	from := sort.Search(len(l.batches), func(i int) bool { return l.batches[i].at.Frame >= frame })
	to := sort.Search(len(l.batches), func(i int) bool { return l.batches[i].at.Frame > frame })
	return l.batches[from:to]
}

// siblings holds the entities spawned in one frame, in order, by their kind.
type siblings map[Kind][]ecs.Entity

func (l *birthLog) siblings(frame int, now moment) siblings {
	all := siblings{}
	for _, batch := range upTo(l.inFrame(frame), now) {
		kind := batch.kind.Value()
		all[kind] = append(all[kind], batch.entities...)
	}
	return all
}

// matching returns the entities that stand for those of a birth in another run, or
// nil if that is unsure.
func (s siblings) matching(birth Birth) []ecs.Entity {
	found, exact := s[birth.Kind]
	if !exact && birth.Distinct && s.resembling(birth.Kind) == 1 {
		for kind, entities := range s {
			if kind.resembles(birth.Kind) {
				found = entities
			}
		}
	}
	if len(found) != birth.Count {
		return nil
	}
	return found
}

// resembling counts the other kinds that resemble one.
func (s siblings) resembling(wanted Kind) (count int) {
	for kind := range s {
		if kind != wanted && kind.resembles(wanted) {
			count++
		}
	}
	return count
}

func (l *birthLog) batchOf(e ecs.Entity, now moment) (spawnBatch, bool) {
	for _, batch := range slices.Backward(upTo(l.batches, now)) {
		if slices.Contains(batch.entities, e) {
			return batch, true
		}
	}
	return spawnBatch{}, false
}

func (l *birthLog) of(e ecs.Entity, now moment) Birth {
	batch, known := l.batchOf(e, now)
	if !known {
		return Birth{}
	}
	kind, all := batch.kind.Value(), l.siblings(batch.at.Frame, now)
	return Birth{batch.at.Frame, kind, slices.Index(all[kind], e), len(all[kind]), all.resembling(kind) == 0}
}

// find returns the entity that had a birth, alive or not, or zero if that is unsure.
func (l *birthLog) find(birth Birth, now moment) ecs.Entity {
	alike := l.siblings(birth.Frame, now).matching(birth)
	if birth.Index < 0 || birth.Index >= len(alike) {
		return 0
	}
	return alike[birth.Index]
}

// match tells pair of every two entities that had the same birth in two runs.
func (l *birthLog) match(other *birthLog, now, otherNow moment, pair func(mine, theirs ecs.Entity)) {
	for rest := upTo(l.batches, now); len(rest) > 0; {
		frame := rest[0].at.Frame
		rest = rest[min(len(rest), len(l.inFrame(frame))):]
		mine, theirs := l.siblings(frame, now), other.siblings(frame, otherNow)
		for kind, entities := range mine {
			birth := Birth{Kind: kind, Count: len(entities), Distinct: mine.resembling(kind) == 0}
			for i, e := range theirs.matching(birth) {
				pair(entities[i], e)
			}
		}
	}
}

func spawnerOf(step Step) string {
	if step.Edit != nil {
		return byEdit
	}
	w := (*core.World)(step.World)
	if turn := w.Position().Turn; turn > 0 {
		return w.Turn(turn - 1).System.Name
	}
	return ""
}
