package ecs

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// An Entity is an id: an index with a generation. It has the methods Index, Generation
// and String, which writes it as "9v1". It is never zero, so zero can mean "none". Once
// despawned, an entity never becomes valid again, even when its index is reused.
type Entity = core.Entity

// Name is the component that names an entity.
type Name struct{ Value string }

// Parent is the component of an entity that has a parent. Only SetParent and
// RemoveParent change it.
type Parent struct{ Entity Entity }

// Children is the component of an entity that has children, oldest first. Only
// SetParent and RemoveParent change it.
type Children struct{ Entities []Entity }

// Package core reads these three through types of its own. This compiles only while the fields agree.
var _, _, _ = core.Name(Name{}), core.Parent(Parent{}), core.Children(Children{})

// Inactive is a tag for an entity that is switched off. The engine gives it no
// meaning: a query leaves such entities out only if it says Without[Inactive].
type Inactive struct{}
