package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file takes over what a world knows of its systems: how far they have run, and in which order.

// takeProgress keeps the old list of turns, since the frame that has ended was the old code's.
func (t *takeover) takeProgress() {
	w := t.world
	w.progress, w.turns = t.old.progress, t.old.turns
	for _, s := range w.builtin.systems {
		// Starting at the current tick keeps Added from matching every entity in a new system's first run.
		w.systems[s.Index] = SystemState{LastRun: w.progress.Tick, Disabled: s.StartsDisabled}
	}
	for _, former := range t.old.builtin.systems {
		s := w.FindSystem(t.old.IdentifySystem(former.Label))
		if s != nil {
			t.systems[former] = s
			state := t.old.systems[former.Index]
			if state.Disabled == former.StartsDisabled {
				state.Disabled = s.StartsDisabled
			}
			if state.SkippedBy > len(s.Conditions) {
				state.SkippedBy = 0
			}
			w.systems[s.Index] = state
		} else if t.old.systems[former.Index].Disabled != former.StartsDisabled {
			t.misfit("%s was enabled or disabled by hand, and no system in the new code is surely the same one", former.Label)
		}
		t.pairLocals(former, s)
	}
}

// newIndex returns the index that an old system has in the new code, or noIndex.
func (t *takeover) newIndex(old int) int {
	if old == noIndex {
		return noIndex
	}
	return indexOf(t.systems[t.old.builtin.systems[old]])
}

// takeOrder keeps the order of the systems if that was changed by hand.
func (t *takeover) takeOrder() {
	former := t.old.nextOrder.Systems
	if slices.Equal(t.old.app.declared.Systems, former) {
		return
	}
	// The systems that both codes have keep their old order among themselves. New ones stay where they are.
	moved, waiting := map[*System]bool{}, map[Group][]*System{}
	for _, old := range former {
		if s := t.systems[old]; s != nil {
			moved[s], waiting[s.Group()] = true, append(waiting[s.Group()], s)
		}
	}
	systems := slices.Clone(t.world.nextOrder.Systems)
	for i, s := range systems {
		if moved[s] {
			systems[i], waiting[s.Group()] = waiting[s.Group()][0], waiting[s.Group()][1:]
		}
	}
	t.world.order = newOrder(systems)
	t.world.nextOrder = t.world.order
}

// pairLocals matches the Locals of an old system with those of s, the same system in the new code, or nil.
// Their names cannot be used, because they hold a label that changes when the code moves.
func (t *takeover) pairLocals(former, s *System) {
	locals := localsOf(s)
	for i, old := range localsOf(former) {
		t.types[old] = nil
		if i < len(locals) && locals[i].Type == old.Type {
			t.types[old] = locals[i]
		} else {
			t.misfit("a Local of %s is gone", former.Label)
		}
	}
}

func localsOf(s *System) (locals []*storage.Type) {
	for i := 0; s != nil && i < len(s.Params); i++ {
		if t := s.Params[i].Type; t != nil && t.Kind == storage.Local {
			locals = append(locals, t)
		}
	}
	return locals
}
