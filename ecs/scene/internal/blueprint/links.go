package blueprint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A linker turns a file's ids into the entities that were spawned for them.
type linker struct {
	doc *document.Document
	// scope says what the ids mean in the data that is being translated.
	scope *document.Scope
	// spawned is by index in the document, and nil while compiling.
	spawned []entity.Entity
	// kept is the highest index up to which ids mean what they did when they were saved.
	kept uint32

	// used is set once a reference has been met.
	used    bool
	problem string
}

// savedID returns the entity that an id stood for when a scene was saved, or zero
// for an id that a person chose. The ids of real entities are all above 16 million.
func savedID(id string) entity.Entity {
	n, _ := strconv.ParseUint(id, 10, 53)
	if e := entity.Entity(n); e.Generation() > 0 && strconv.FormatUint(n, 10) == id {
		return e
	}
	return 0
}

func (l *linker) find(id value.Value) (entity.Entity, bool) {
	i, ok := l.doc.Resolve(l.scope, id)
	l.used = l.used || ok
	if !ok || l.spawned == nil || i == document.Omitted {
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
		return l.dangling(dead), true
	}
	l.problem = fmt.Sprintf("must be null or the id of an entity in this file, not %.40s", id)
	return 0, false
}

// dangling returns an id for a reference to a despawned entity. If a new entity could get the
// old id, it gives one with index zero, which no entity has.
func (l *linker) dangling(dead entity.Entity) entity.Entity {
	if dead.Index() <= l.kept {
		return dead
	}
	return entity.New(0, dead.Generation())
}

// plain translates the data of a component without a Go type.
func (l *linker) plain(t *storage.Type, data value.Value) value.Value {
	if len(t.EntityFields) == 0 {
		return l.undeclared(data)
	}
	return data.Rewrite(func(name string, item value.Value) (value.Value, bool) {
		if slices.ContainsFunc(t.EntityFields, func(field string) bool { return strings.EqualFold(field, strings.TrimSpace(name)) }) {
			return l.declared(item), true
		}
		return l.undeclared(item), true
	})
}

// declared translates one of a script's entityFields, which holds an id or a list of them.
// An id that is not in the file becomes 0. The number 0 is always no entity, as in Estella.
func (l *linker) declared(v value.Value) value.Value {
	switch {
	case v.Kind() == value.List:
		return v.Map(l.declared)
	case v.Kind() != value.Text && v.Number() == 0:
		return v
	}
	saved := savedID(document.ID(v))
	e, found := l.find(v)
	if !found && saved != 0 {
		e, l.used = l.dangling(saved), true
	}
	return value.OfNumber(float64(e))
}

// undeclared translates data in which a reference is a number like any other. Only
// the id of a saved entity is large enough to be told apart.
func (l *linker) undeclared(v value.Value) value.Value {
	if v.Kind() == value.Number && v.Entity().Generation() > 0 {
		if e, ok := l.find(v); ok {
			return value.OfNumber(float64(e))
		}
	}
	return v.Map(l.undeclared)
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
		if dead == 0 || len(ids) == entity.MaxCount {
			return 0
		}
		ids = append(ids, entity.New(dead.Index(), dead.Generation()+1))
	}
	if pool := &b.world.Store().Pool; pool.Arrange(ids) {
		return uint32(len(pool.Slots))
	}
	return 0
}
