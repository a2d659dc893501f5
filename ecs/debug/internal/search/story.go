package search

import (
	"context"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Story is an entity's life up to the timeline's position.
type Story struct {
	// Label is what it was last called. It is empty if the entity has not lived.
	Label    string
	Chapters []Chapter
}

// A Chapter is one change to what an entity is made of.
type Chapter struct {
	At inspect.Position
	// By is empty for an entity that was there before Startup.
	By         string
	Kind       inspect.ChangeKind
	Components []string
}

// StoryOf searches backwards until it has seen the entity spawned.
func StoryOf(ctx context.Context, h *history.Timeline, e ecs.Entity) (story Story, err error) {
	for _, stretch := range Stretches(h, Start) {
		teller := teller{entity: e}
		if err := h.Scan(ctx, stretch.From, stretch.To, teller.follow); err != nil {
			return Story{}, err
		}
		if story.Chapters = append(teller.Chapters, story.Chapters...); story.Label == "" {
			story.Label = teller.Label
		}
		if len(story.Chapters) > 0 && story.Chapters[0].Kind == inspect.EntitySpawned {
			break
		}
	}
	return story, nil
}

// A teller looks at the entity itself after each step, because notes leave out
// most of a crowd.
type teller struct {
	Story
	entity     ecs.Entity
	alive      bool
	components []string
}

func (t *teller) follow(step history.Step) bool {
	w, wasAlive, had := step.World, t.alive, t.components
	t.alive, t.components = w.Valid(t.entity), w.Components(t.entity)
	add := func(kind inspect.ChangeKind, components []string) {
		t.Chapters = append(t.Chapters, Chapter{w.Position(), Author(step), kind, components})
	}
	switch {
	case step.First:
		t.Story = Story{}
		if t.alive && w.Position() == (inspect.Position{}) {
			t.Chapters = []Chapter{{Kind: inspect.EntitySpawned, Components: t.components}}
		}
	case t.alive && !wasAlive:
		add(inspect.EntitySpawned, t.components)
	case wasAlive && !t.alive:
		add(inspect.EntityDespawned, nil)
	case t.alive:
		if gained := without(t.components, had); len(gained) > 0 {
			add(inspect.ComponentInserted, gained)
		}
		if lost := without(had, t.components); len(lost) > 0 {
			add(inspect.ComponentRemoved, lost)
		}
	default:
		// Only a note can tell of a life that began and ended within one step.
		for _, note := range step.Notes {
			if note.Kind == inspect.Despawned && note.Entity == t.entity {
				t.Label = note.Text
				add(inspect.EntitySpawned, nil)
				add(inspect.EntityDespawned, nil)
			}
		}
	}
	if t.alive {
		t.Label = w.Label(t.entity)
	}
	return true
}

func without(names, others []string) (rest []string) {
	for _, name := range names {
		if !slices.Contains(others, name) {
			rest = append(rest, name)
		}
	}
	return rest
}

// LastNamed returns the latest entity to have had a name, or zero.
func LastNamed(ctx context.Context, h *history.Timeline, name string) (last ecs.Entity, err error) {
	for _, stretch := range Stretches(h, Start) {
		err = h.Scan(ctx, stretch.From, stretch.To, func(step history.Step) bool {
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
