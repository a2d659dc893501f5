package scene

import "github.com/ecs-sandbox/ecs-sandbox/ecs"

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

// propagateTransforms works out every WorldTransform, from the roots down.
func propagateTransforms(roots rootTransforms, rootParents rootParents, transforms allTransforms, parents allParents) {
	for batch := range roots.Batches() {
		world := ecs.Column[WorldTransform](batch)
		for i, local := range ecs.Column[Transform](batch) {
			world[i] = WorldTransform(local)
		}
	}
	for root := range rootParents.All() {
		propagate(root, &worldSpace, transforms, parents)
	}
}

// propagate places e and its descendants. An entity without a Transform is where its parent is.
func propagate(e ecs.Entity, parent *Space, transforms allTransforms, parents allParents) {
	at := parent
	if row, ok := transforms.Get(e); ok {
		local, world := row.Get()
		own := parent.Child(local)
		at, *world = &own, WorldTransform(own.Transform)
	}
	if row, ok := parents.Get(e); ok {
		for _, child := range row.Get().Entities {
			propagate(child, at, transforms, parents)
		}
	}
}
