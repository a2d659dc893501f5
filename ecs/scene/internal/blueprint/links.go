package blueprint

import (
	"fmt"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
)

// A linker turns a file's ids into the entities that were spawned for them.
type linker struct {
	doc *document.Document
	// spawned is by index in the document, and nil while compiling.
	spawned []entity.Entity
	// kept is the highest index up to which ids mean what they did when they were saved.
	kept uint32

	// used is set once a reference has been met.
	used    bool
	problem string
}

// savedID returns the entity that an id stood for when a scene was saved, or zero
// for an id that someone chose: those of entities are all above 16 million.
func savedID(id string) entity.Entity {
	n, _ := strconv.ParseUint(id, 10, 53)
	if e := entity.Entity(n); e.Generation() > 0 && strconv.FormatUint(n, 10) == id {
		return e
	}
	return 0
}

func (l *linker) find(id value.Value) (entity.Entity, bool) {
	i, ok := l.doc.Find(document.ID(id))
	l.used = l.used || ok
	if !ok || l.spawned == nil {
		return 0, ok
	}
	return l.spawned[i], true
}

// typed translates what is written to a field of type Entity.
func (l *linker) typed(id value.Value) (entity.Entity, bool) {
	if e, ok := l.find(id); ok || id.Kind() == value.Null || document.ID(id) == "0" {
		return e, true
	}
	if dead := savedID(document.ID(id)); dead != 0 {
		l.used = true
		return l.bury(dead), true
	}
	l.problem = fmt.Sprintf("must be null or the id of an entity in this file, not %.40s", id)
	return 0, false
}

// bury keeps a reference to a despawned entity from leading to a new one that has
// come by its id. No entity has index zero.
func (l *linker) bury(dead entity.Entity) entity.Entity {
	if dead.Index() <= l.kept {
		return dead
	}
	return entity.New(0, dead.Generation())
}

// bare translates data without a Go type, where a reference is a number like any
// other. Only the id of a saved entity is large enough to be told apart.
func (l *linker) bare(v value.Value) value.Value {
	switch v.Kind() {
	case value.Number:
		if v.Entity().Generation() == 0 {
			return v
		}
		if e, ok := l.find(v); ok {
			return value.OfNumber(float64(e))
		}
	case value.List, value.Object:
		return l.bareParts(v)
	}
	return v
}

// bareParts copies a list or an object only if something in it changes.
func (l *linker) bareParts(v value.Value) value.Value {
	var names []string
	var items []value.Value
	for i := range v.Len() {
		_, item := v.Item(i)
		linked := l.bare(item)
		if linked == item {
			continue
		}
		if items == nil {
			for name, item := range v.All() {
				names, items = append(names, name), append(items, item)
			}
		}
		items[i] = linked
	}
	switch {
	case items == nil:
		return v
	case v.Kind() == value.List:
		return value.OfList(items)
	}
	return value.OfObject(names, items)
}

// keepIDs arranges for the entities of a saved scene to get their old ids, and for
// later ones to get those that would have been next. It needs an unused world, and
// returns the highest index that it has arranged, or zero.
func (b *Blueprint) keepIDs() uint32 {
	ids := make([]entity.Entity, len(b.doc.Entities))
	for i := range ids {
		ids[i] = savedID(b.doc.Entities[i].ID)
	}
	for free := range b.doc.Free.Items() {
		dead := savedID(document.ID(free.Scalar()))
		if dead == 0 || len(ids) == entity.Most {
			return 0
		}
		ids = append(ids, entity.New(dead.Index(), dead.Generation()+1))
	}
	if pool := &b.world.Store().Pool; pool.Arrange(ids) {
		return uint32(len(pool.Slots))
	}
	return 0
}
