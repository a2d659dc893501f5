package ecs

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// An Entity is an id: an index with a generation, which its String method writes
// as "9v1". It is never zero, so zero can mean "none". Once despawned, an entity
// never becomes valid again, even when its index is reused.
type Entity = core.Entity

// Name is the component that names an entity:
//
//	struct{ Value string }
type Name = core.Name

// Parent is the component of an entity that has a parent. Only SetParent and
// RemoveParent change it.
//
//	struct{ Entity Entity }
type Parent = core.Parent

// Children is the component of an entity that has children, oldest first. Only
// SetParent and RemoveParent change it.
//
//	struct{ Entities []Entity }
type Children = core.Children

// Inactive is a tag for an entity that is switched off. It means only what systems make
// of it: a query leaves such entities out if it says Without[Inactive], and not otherwise.
type Inactive struct{}
