package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Param describes one parameter of a system. It is all that the panels, the
// console and the checks know of it, so a new kind of parameter needs no change to them.
type Param struct {
	// Kind is its name in a signature, such as "ResMut".
	Kind string
	// Type is the resource, event, component or relation that it is about, or nil.
	Type   *storage.Type
	Access Access
	// Query is set for a query, whose terms say what it reads and writes.
	Query *Query
}

// Access says what a parameter lets a system do to the world.
type Access uint8

// The kinds of access.
const (
	// Private reaches nothing that another system can see.
	Private Access = iota
	ReadsType
	WritesType
	// QueuesCommands can change anything, once the system has returned.
	QueuesCommands
	// ReachesWorld can read and change anything at once.
	ReachesWorld
)

// AccessTo returns WritesType or ReadsType.
func AccessTo(writes bool) Access {
	if writes {
		return WritesType
	}
	return ReadsType
}

// Declare adds a parameter to the system, and to the summary of what it can reach.
func (s *System) Declare(p Param) {
	s.Params = append(s.Params, p)
	switch p.Access {
	case ReadsType, WritesType:
		s.uses(p.Type, p.Access == WritesType)
	case QueuesCommands:
		s.UsesCommands = true
	case ReachesWorld:
		s.UsesWorld = true
	}
	if p.Query == nil {
		return
	}
	s.Queries = append(s.Queries, p.Query)
	for _, term := range p.Query.Terms {
		for leaf := range term.Leaves() {
			s.uses(leaf.Type, leaf.Role == declare.Writes)
		}
	}
}

func (s *System) uses(t *storage.Type, writes bool) {
	list := &s.Reads
	if writes {
		list = &s.Writes
	}
	if !slices.Contains(*list, t) {
		*list = append(*list, t)
	}
}

// DeclareResource adds a Res or ResMut parameter to the system.
func (s *System) DeclareResource(t *storage.Type, writes bool) {
	kind := "Res"
	if writes {
		kind = "ResMut"
	}
	s.Declare(Param{Kind: kind, Type: t, Access: AccessTo(writes)})
}
