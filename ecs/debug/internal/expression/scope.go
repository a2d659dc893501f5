package expression

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// A scope gives names their meaning.
type scope struct {
	world *inspect.World
	// row is the entity that a query's condition is asked about, or zero.
	row ecs.Entity
	// hurried is set if nobody will read a path or an error, which saves the search for proper names.
	hurried bool
}

var constants = map[string]inspect.Value{
	"null": {}, "NaN": inspect.OfNumber(math.NaN()), "Infinity": inspect.OfNumber(math.Inf(1)),
}

// name prefers a resource to an entity, as inspect.World.Spell expects.
func (s scope) name(name string) (place, *Error) {
	w := s.world
	if v, ok := constants[name]; ok {
		return place{value: v}, nil
	}
	if s.row != 0 && name == "it" {
		return entityPlace(s.row), nil
	}
	if _, has := w.Get(s.row, name); has {
		return s.component(s.row, name)
	}
	if _, ok := Match(name, w.Resources()); ok {
		return s.resource(name)
	}
	if e := FindEntity(w, name); e != 0 {
		return s.living(e)
	}
	if s.hurried {
		return place{}, &Error{}
	}
	_, isComponent := Match(name, w.KnownComponents())
	switch {
	case isComponent && s.row != 0:
		return s.component(s.row, name)
	case isComponent:
		return place{}, &Error{Text: fmt.Sprintf("no entity is named %q here. It is a component: `query %s` lists the entities that have it", name, name)}
	}
	choices := slices.Concat(EntityNames(w), w.Resources(), w.Components(s.row))
	return place{}, &Error{Text: fmt.Sprintf("there is no entity or resource %q here.%s", name, inspect.Suggest(name, choices))}
}

func (s scope) resource(name string) (place, *Error) {
	path := inspect.Path{}
	path.Name, _ = Match(name, s.world.Resources())
	v, err := s.world.Read(path)
	if err != nil {
		return place{path: path}, &Error{Text: err.Error(), Absent: true}
	}
	return place{path, v}, nil
}

// entity takes a name, an id such as "9v1", a reference, or an index alone.
func (s scope) entity(v inspect.Value) (place, *Error) {
	e := v.Entity()
	switch {
	case v.Kind() == inspect.Text:
		if e = FindEntity(s.world, v.Text()); e == 0 && s.hurried {
			return place{}, &Error{Absent: true}
		} else if e == 0 {
			hint := inspect.Suggest(v.Text(), EntityNames(s.world))
			return place{}, &Error{Text: fmt.Sprintf("no entity is named %q here.%s", v.Text(), hint), Absent: true}
		}
	case e == 0:
		return place{}, &Error{Text: fmt.Sprintf("%.40s is not an entity", v), Absent: v.Kind() == inspect.Entity}
	case e.Generation() == 0:
		if e = s.world.ByIndex(int(e)); e == 0 {
			return place{}, &Error{Text: fmt.Sprintf("no entity has the index %s here", v), Absent: true}
		}
	}
	return s.living(e)
}

func (s scope) living(e ecs.Entity) (place, *Error) {
	if !s.world.Valid(e) {
		text := fmt.Sprintf("entity %s is not alive here. `story %s` tells what became of it", e, e)
		return place{path: inspect.Path{Entity: e}}, &Error{Text: text, Absent: true}
	}
	return entityPlace(e), nil
}

func (s scope) component(e ecs.Entity, name string) (place, *Error) {
	v, has := s.world.Get(e, name)
	known := has
	if !s.hurried || !has {
		name, known = Match(name, s.world.KnownComponents())
	}
	path := inspect.Path{Entity: e, Name: name}
	if has {
		return place{path, v}, nil
	}
	text := fmt.Sprintf("%s has no component %q", s.world.Label(e), name)
	if !known {
		text += "." + inspect.Suggest(name, s.world.Components(e))
	}
	return place{path: path}, &Error{Text: text, Absent: known}
}

func (s scope) tablesWith(component string) ([]inspect.Table, error) {
	name, err := Component(s.world, component)
	return slices.DeleteFunc(s.world.Tables(), func(t inspect.Table) bool { return !slices.Contains(t.Components, name) }), err
}

func (s scope) count(component string) (inspect.Value, error) {
	tables, err := s.tablesWith(component)
	count := 0
	for _, table := range tables {
		count += len(table.Entities)
	}
	return inspect.OfNumber(float64(count)), err
}

func (s scope) entities(component string) (inspect.Value, error) {
	tables, err := s.tablesWith(component)
	var items []inspect.Value
	for _, table := range tables {
		for _, e := range table.Entities {
			items = append(items, inspect.OfEntity(e))
		}
	}
	return inspect.OfList(items), err
}

func (s scope) has(owner inspect.Value, component string) (inspect.Value, error) {
	name, err := Component(s.world, component)
	found, wrong := s.entity(owner)
	if wrong != nil && !wrong.Absent {
		return inspect.Value{}, errors.New(wrong.Text)
	}
	_, has := s.world.Get(found.path.Entity, name)
	return inspect.OfBool(has), err
}

// Match returns the choice that is name, in any letter case, or else name itself.
func Match(name string, choices []string) (string, bool) {
	if slices.Contains(choices, name) {
		return name, true
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, name) }); i >= 0 {
		return choices[i], true
	}
	return name, false
}

// Component returns a component's proper name, or an error that suggests the nearest.
func Component(w *inspect.World, name string) (string, error) {
	name, known := Match(name, w.KnownComponents())
	if !known {
		return name, fmt.Errorf("there is no component %q.%s", name, inspect.Suggest(name, w.KnownComponents()))
	}
	return name, nil
}

// FindEntity takes a name in any letter case, an id such as "9v1", or a label such
// as "Enemy 9v1". An id gives its entity even if that is not alive.
func FindEntity(w *inspect.World, name string) ecs.Entity {
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	id := parseID(lastWord)
	if id != 0 && lastWord == name {
		return id
	}
	if e := cmp.Or(w.Find(name), id); e != 0 {
		return e
	}
	for _, other := range w.Names() {
		if strings.EqualFold(other, name) {
			return w.Find(other)
		}
	}
	return 0
}

func parseID(text string) ecs.Entity {
	indexText, generationText, found := strings.Cut(text, "v")
	if !found {
		return 0
	}
	index, badIndex := strconv.ParseUint(indexText, 10, 24)
	generation, badGeneration := strconv.ParseUint(generationText, 10, 29)
	if badIndex != nil || badGeneration != nil || index == 0 || generation == 0 {
		return 0
	}
	return entity.New(uint32(index), uint32(generation))
}

// EntityNames returns the different names of entities, up to as many as are worth suggesting.
func EntityNames(w *inspect.World) []string {
	const most = 1000
	var names []string
	seen := map[string]bool{"": true}
	for _, name := range w.Names() {
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
		if len(names) == most {
			break
		}
	}
	return names
}
