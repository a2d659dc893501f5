package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Story is an entity's life up to the timeline's position.
type Story struct {
	// Label is what it was last called. It is empty if the entity has not lived.
	Label    string
	Chapters []Chapter
}

// A Chapter is one change to what an entity is made of, or all that one author did to one field.
type Chapter struct {
	// At is where it happened, or first did.
	At trace.Position
	// Author is empty for an entity that was there before Startup.
	Author     Author
	Kind       inspect.ChangeKind
	Components []string
	// RequiredBy says, of those Components that another has brought along, which one did.
	RequiredBy map[string]string
	// Fold is set if the Kind is ValueChanged.
	Fold
}

// A Fold sums up the changes that one author made to one field.
type Fold struct {
	// Field begins with the component: Health.value.
	Field     string
	Count     int
	LastFrame int
	// Old and New span all of the changes if they are Unbroken, which means that nobody else
	// changed the field in between. Otherwise they are those of the last change.
	Old, New value.Value
	Unbroken bool
	// lastOld is the value before the last change, and firstOld that before the first.
	firstOld, lastOld value.Value
}

func (f *Fold) extend(later Fold) {
	f.Unbroken = f.Unbroken && later.Unbroken && f.New.Equal(later.firstOld)
	f.Count += later.Count
	f.LastFrame, f.New, f.lastOld, f.Old = later.LastFrame, later.New, later.lastOld, later.lastOld
	if f.Unbroken {
		f.Old = f.firstOld
	}
}

// StoryOf searches backwards until it has seen the entity spawned.
func StoryOf(ctx context.Context, h *history.History, e ecs.Entity) (story Story, err error) {
	for _, stretch := range h.Stretches(Start) {
		earlier := storyteller{entity: e}
		if err := byActors(h)(ctx, stretch, earlier.follow); err != nil {
			return Story{}, err
		}
		for _, chapter := range story.Chapters {
			earlier.add(chapter)
		}
		story = Story{cmp.Or(story.Label, earlier.Label), earlier.Chapters}
		if len(story.Chapters) > 0 && story.Chapters[0].Kind == inspect.EntitySpawned {
			break
		}
	}
	return story, nil
}

// A storyteller looks at the entity itself after each step. Notes are not enough, because
// a turn that changes many entities has notes for only the first few.
type storyteller struct {
	Story
	entity ecs.Entity
	alive  bool
	// components has a field for each.
	components value.Value
	// targets holds a list for each relation.
	targets map[string]value.Value
	// folds holds the index of the chapter of each author and field.
	folds map[foldKey]int
}

type foldKey struct {
	author Author
	field  string
}

func (t *storyteller) add(chapter Chapter) {
	if chapter.Kind == inspect.ValueChanged {
		key := foldKey{chapter.Author, chapter.Field}
		if i, known := t.folds[key]; known {
			t.Chapters[i].extend(chapter.Fold)
			return
		}
		t.folds[key] = len(t.Chapters)
	}
	t.Chapters = append(t.Chapters, chapter)
}

func (t *storyteller) follow(step replay.Step) {
	w, wasAlive, before := step.World, t.alive, t.components
	t.components, t.alive = expression.Read(w, inspect.Path{Entity: t.entity})
	had, has := before.Names(), t.components.Names()
	add := func(kind inspect.ChangeKind, components []string) {
		chapter := Chapter{At: w.Position(), Author: Actor(step, step.Observer), Kind: kind, Components: components}
		if kind != inspect.ComponentRemoved {
			chapter.RequiredBy = t.requirers(step, components)
		}
		t.add(chapter)
	}
	switch {
	case step.First:
		t.Story, t.targets, t.folds = Story{}, map[string]value.Value{}, map[foldKey]int{}
		if t.alive && w.Position() == (trace.Position{}) {
			t.Chapters = []Chapter{{Kind: inspect.EntitySpawned, Components: has}}
		}
	case t.alive && !wasAlive:
		add(inspect.EntitySpawned, has)
	case wasAlive && !t.alive:
		add(inspect.EntityDespawned, nil)
	case t.alive:
		t.followValues(step, before)
		if gained := without(has, had); len(gained) > 0 {
			add(inspect.ComponentInserted, gained)
		}
		if lost := without(had, has); len(lost) > 0 {
			add(inspect.ComponentRemoved, lost)
		}
	case len(t.Chapters) == 0:
		// Only a note can tell of a life that began and ended within one step.
		for _, note := range step.Notes {
			if note.Kind == trace.Despawned && note.Entity == t.entity {
				t.Label = note.Text
				add(inspect.EntitySpawned, nil)
				add(inspect.EntityDespawned, nil)
			}
		}
	}
	if t.alive {
		t.Label = w.Label(t.entity)
		t.followLinks(step)
	}
}

// requirers returns which component brought each of some new ones. If the turn has too many
// inserts to note them all, it looks at which of the new components require the others.
func (t *storyteller) requirers(step replay.Step, gained []string) map[string]string {
	requirers, noted := map[string]string{}, 0
	for _, note := range step.Notes {
		if note.Kind == trace.Inserted {
			noted++
		}
		if note.Entity == t.entity && note.RequiredBy != "" {
			requirers[note.Subject] = note.RequiredBy
		}
	}
	if noted < trace.MaxDetails {
		return requirers
	}
	for _, name := range gained {
		for _, required := range (*core.World)(step.World).Types().Exact(storage.Component, name).Requires {
			requirers[required.Type.Name] = cmp.Or(requirers[required.Type.Name], name)
		}
	}
	return requirers
}

// followLinks takes the list of a relation's targets for a field.
func (t *storyteller) followLinks(step replay.Step) {
	for _, relation := range expression.RelationNames(step.World) {
		was, known := t.targets[relation]
		if !known {
			was = value.OfList(nil)
		}
		t.targets[relation], _ = step.World.Read(inspect.Path{Entity: t.entity, Name: relation})
		if !step.First {
			t.followField(step, relation, was, t.targets[relation])
		}
	}
}

// followValues leaves out WorldTransform, which only follows from the Transforms.
func (t *storyteller) followValues(step replay.Step, before value.Value) {
	for name, now := range t.components.All() {
		if was, had := before.Field(name); had && name != "WorldTransform" {
			t.followField(step, name, was, now)
		}
	}
}

// followField goes down into objects. A list counts as one field, so that a grid is one chapter.
func (t *storyteller) followField(step replay.Step, field string, was, now value.Value) {
	if was.Equal(now) {
		return
	}
	if names := now.Names(); len(names) > 0 && slices.Equal(names, was.Names()) && names[0] != "$map" {
		for i, name := range names {
			_, wasItem := was.Item(i)
			_, nowItem := now.Item(i)
			t.followField(step, field+"."+name, wasItem, nowItem)
		}
		return
	}
	at := step.World.Position()
	t.add(Chapter{At: at, Author: Actor(step, step.Observer), Kind: inspect.ValueChanged, Fold: Fold{
		Field: field, Count: 1, LastFrame: at.Frame, Old: was, New: now, Unbroken: true, firstOld: was, lastOld: was,
	}})
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// LastNamed returns the latest entity to have had a name, or zero.
func LastNamed(ctx context.Context, h *history.History, name string) (last ecs.Entity, err error) {
	for _, stretch := range h.Stretches(Start) {
		err = h.Scan(ctx, stretch.From, stretch.To, func(step replay.Step) bool {
			if e := expression.FindEntity(step.World, name); e != 0 || step.First {
				last = e
			}
			return true
		})
		if last != 0 || err != nil {
			break
		}
	}
	return last, err
}
