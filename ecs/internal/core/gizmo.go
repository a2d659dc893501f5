package core

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A drawing is a gizmo and the group of systems that drew it. The group's next run erases it.
type drawing struct {
	gizmo trace.Gizmo
	group Group
}

// outsideTurns is the group of what observers draw after an edit. The next frame erases it.
var outsideTurns = Group{Schedule: Observer}

const maxGizmos = 100_000

// Gizmos adds the parameter to a system, and returns the function with which it draws.
func (a *App) Gizmos(s *System) (draw func(trace.Gizmo)) {
	w := a.world
	s.Declare(Param{Kind: "Gizmos"})
	if w.builtin.gizmos == nil {
		w.builtin.gizmos = w.types.Private(storage.Drawing, "gizmos", value.MustShape[drawing]())
		w.addColumn(w.builtin.gizmos)
	}
	column := w.Resource(w.builtin.gizmos)
	return func(gizmo trace.Gizmo) {
		switch {
		case w.parallel:
			panic(errParallel)
		case column.Len() == maxGizmos:
			panic(fmt.Errorf("there are %d gizmos already, which is the limit. Draw them for fewer entities", maxGizmos))
		}
		gizmo.System = s.Label
		group := outsideTurns
		if a.system != nil {
			group = a.system.Group()
		}
		*(*drawing)(column.Push()) = drawing{gizmo, group}
	}
}

// Gizmos returns what is drawn now, oldest first.
func (w *World) Gizmos() (gizmos []trace.Gizmo) {
	if column := w.Resource(w.builtin.gizmos); column != nil {
		for _, d := range storage.Cells[drawing](column) {
			gizmos = append(gizmos, d.gizmo)
		}
	}
	return gizmos
}

// eraseGizmosBefore erases what a schedule drew in its last run, if that turn begins a new run.
func (w *World) eraseGizmosBefore(i int) {
	if w.builtin.gizmos == nil {
		return
	}
	turn := w.turns[i]
	if i == 0 || w.turns[i-1].Step != turn.Step || w.turns[i-1].System.Group() != turn.System.Group() {
		w.eraseGizmos(turn.System.Group())
	}
}

func (w *World) eraseGizmos(group Group) {
	if w.builtin.gizmos != nil {
		column := w.Resource(w.builtin.gizmos)
		column.Truncate(len(slices.DeleteFunc(storage.Cells[drawing](column), func(d drawing) bool { return d.group == group })))
	}
}
