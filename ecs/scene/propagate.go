package scene

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

type (
	rootTransforms struct {
		ecs.Query2[Transform, ecs.Mut[WorldTransform]]
		_ ecs.Without[ecs.Parent]
	}
	rootParents struct {
		ecs.Query1[ecs.Children]
		_ ecs.Without[ecs.Parent]
	}
	allTransforms = ecs.Query2[Transform, ecs.Mut[WorldTransform]]
	allParents    = ecs.Query1[ecs.Children]
)

// corrections is the parameter through which propagateTransforms tells a replay why an
// old recording may differ.
type corrections struct{ app *core.App }

// propagateTransforms works out every WorldTransform, from the roots down.
func propagateTransforms(roots rootTransforms, rootParents rootParents, transforms allTransforms, parents allParents, notes corrections) {
	for batch := range roots.Batches() {
		world := ecs.Column[WorldTransform](batch)
		for i, local := range ecs.Column[Transform](batch) {
			world[i] = WorldTransform(local)
		}
	}
	for root := range rootParents.All() {
		if propagate(root, &worldSpace, transforms, parents) {
			notes.app.Corrected("what is turned inside a mirrored or stretched parent is now placed as matrices give")
		}
	}
}

// propagate places e and its descendants, and reports whether any needed a correction.
// An entity without a Transform is where its parent is.
func propagate(e ecs.Entity, parent *space, transforms allTransforms, parents allParents) (corrected bool) {
	at := parent
	if row, ok := transforms.Get(e); ok {
		local, world := row.Get()
		own := parent.child(local)
		at, *world, corrected = &own, WorldTransform(own.Transform), own.corrected
	}
	if row, ok := parents.Get(e); ok {
		for _, child := range row.Get().Entities {
			corrected = propagate(child, at, transforms, parents) || corrected
		}
	}
	return corrected
}
