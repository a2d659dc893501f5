package core

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// DefineRelation adds a relation that has no Go type.
func (w *World) DefineRelation(name string, rules storage.RelationRules) (*storage.Type, error) {
	t, err := w.types.Define(storage.Relation, name, value.Value{})
	if err != nil {
		return nil, err
	}
	t.Rules = rules
	return t, nil
}

// Relate links source to target at once. Linking twice changes nothing.
func (w *World) Relate(source Entity, relation *storage.Type, target Entity) error {
	w.app.noteEffect(Effect{Written: relation})
	switch {
	case !w.Valid(source):
		return w.dead("link "+relation.Name+" from", source)
	case !w.Valid(target):
		return w.dead("link "+relation.Name+" to", target)
	case w.store.Linked(relation, source, target):
		return nil
	case relation.Rules.Acyclic && w.leadsTo(relation, target, source):
		return fmt.Errorf("%s cannot be linked to %s by %s: that would close a cycle, and %[3]s is acyclic. Unrelate one of the other links first",
			w.Label(source), w.Label(target), relation)
	}
	if relation.Rules.Exclusive {
		w.unlinkTargets(source, relation)
	}
	w.store.Link(relation, source, target)
	w.app.noteLink(trace.Related, source, relation, target)
	return nil
}

// leadsTo reports whether goal is start, or can be reached from it by following links.
func (w *World) leadsTo(relation *storage.Type, start, goal Entity) bool {
	if len(w.store.Sources(relation, goal)) == 0 {
		return start == goal
	}
	seen := map[Entity]bool{start: true}
	for open := []Entity{start}; len(open) > 0 && !seen[goal]; open = open[1:] {
		for _, next := range w.store.Targets(relation, open[0]) {
			if !seen[next] {
				seen[next], open = true, append(open, next)
			}
		}
	}
	return seen[goal]
}

// Unrelate removes the link from source to target or, if that is zero, to every
// target. It is harmless if there is no such link.
func (w *World) Unrelate(source Entity, relation *storage.Type, target Entity) error {
	w.app.noteEffect(Effect{Written: relation})
	switch {
	case !w.Valid(source):
		return w.dead("unlink "+relation.Name+" from", source)
	case target == 0:
		w.unlinkTargets(source, relation)
	case w.store.Linked(relation, source, target):
		w.unlink(source, relation, target)
	}
	return nil
}

func (w *World) unlink(source Entity, relation *storage.Type, target Entity) {
	w.store.Unlink(relation, source, target)
	w.app.noteLink(trace.Unrelated, source, relation, target)
}

func (w *World) unlinkTargets(source Entity, relation *storage.Type) {
	for _, target := range w.store.Targets(relation, source) {
		w.unlink(source, relation, target)
	}
}

// unlinkAll removes every link of an entity that is about to go, so that none dangles.
func (w *World) unlinkAll(e Entity) {
	for _, links := range w.store.Relations() {
		for _, target := range w.store.Targets(links.Type, e) {
			w.app.noteEffect(Effect{Written: links.Type})
			w.store.Unlink(links.Type, e, target)
		}
		for _, source := range w.store.Sources(links.Type, e) {
			w.app.noteEffect(Effect{Written: links.Type})
			w.unlink(source, links.Type, e)
		}
	}
}

func (a *App) noteLink(kind trace.NoteKind, source Entity, relation *storage.Type, target Entity) {
	if a.notes.activity && a.mayNote(kind, false) {
		w := a.world
		a.Tell(trace.Note{Kind: kind, Entity: source, Subject: relation.Name, Other: target, Text: w.Label(source) + " → " + w.Label(target)})
	}
}
