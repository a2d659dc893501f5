package replay

import (
	"slices"
	"strings"
	"unique"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An Identity says which entity is meant, in a way that still works after a change of code. Recordings hold these.
type Identity struct {
	// Entity is its id in the run in which it was last found.
	Entity ecs.Entity `json:"entity"`
	// Name is set if no other entity had the same.
	Name  string `json:"name,omitempty"`
	Birth Birth  `json:"birth,omitzero"`
}

// A Birth identifies an entity by how it was spawned, such as "the third of the five bullets
// that shoot spawned in frame 20". Index counts from 0. A Birth is zero if that is not known.
type Birth struct {
	Frame int `json:"frame"`
	Kind
	Index int `json:"index"`
	Count int `json:"count"`
	// Distinct is set if the spawner made no others that resembled them. Then they
	// can still be found if the new code gives them more components, or fewer.
	Distinct bool `json:"distinct,omitempty"`
}

// A Kind is what entities share if only their order tells them apart.
type Kind struct {
	// By is a system's name. The label of an unnamed system is its line, which a change
	// of code can move, so all unnamed systems count as one.
	By   string `json:"by,omitempty"`
	Name string `json:"name,omitempty"`
	// Components holds their names, with spaces between.
	Components string `json:"components,omitempty"`
}

// resembles reports whether two kinds differ only in that one has further components.
func (k Kind) resembles(other Kind) bool {
	fewer, more := strings.Fields(k.Components), strings.Fields(other.Components)
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	lacking := func(component string) bool { return !slices.Contains(more, component) }
	return k.By == other.By && k.Name == other.Name && !slices.ContainsFunc(fewer, lacking)
}

// Identify describes an entity of the world that the births lead to.
func (b Births) Identify(w *inspect.World, e ecs.Entity) Identity {
	id := Identity{Entity: e}
	if batch := b.batchOf(e); batch.kind != (unique.Handle[Kind]{}) {
		kind, all := batch.kind.Value(), b.inFrame(batch.at.Frame).siblings()
		id.Birth = Birth{batch.at.Frame, kind, slices.Index(all[kind], e), len(all[kind]), all.resembling(kind) == 0}
	}
	if name := w.Name(e); onlyOneNamed(w, name) == e {
		id.Name = name
	}
	return id
}

// Find returns the entity of that world which has an identity from any run, or zero unless that is sure.
func (b Births) Find(w *inspect.World, id Identity) ecs.Entity {
	alike, index := b.inFrame(id.Birth.Frame).siblings().matching(id.Birth), id.Birth.Index
	if index >= 0 && index < len(alike) && w.Valid(alike[index]) && (id.Name == "" || w.Name(alike[index]) == id.Name) {
		return alike[index]
	}
	return onlyOneNamed(w, id.Name)
}

// onlyOneNamed returns zero unless exactly one entity has the name.
func onlyOneNamed(w *inspect.World, name string) (found ecs.Entity) {
	if name == "" {
		return 0
	}
	for e, other := range w.Names() {
		if other != name {
			continue
		}
		if found != 0 {
			return 0
		}
		found = e
	}
	return found
}

// siblings holds the entities spawned in one frame, in order, by their kind.
type siblings map[Kind][]ecs.Entity

func (b Births) siblings() siblings {
	all := siblings{}
	for _, batch := range b {
		if batch.kind != (unique.Handle[Kind]{}) {
			all[batch.kind.Value()] = append(all[batch.kind.Value()], batch.entities...)
		}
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
