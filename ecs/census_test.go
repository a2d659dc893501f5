package ecs

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This is the worked example of docs/internals.md: a whole new kind of parameter.

// A Census tells a system how many entities have a T.
type Census[T any] struct {
	store     *storage.Store
	component *storage.Type
}

// Count returns that number.
func (c Census[T]) Count() (count int) {
	for _, table := range c.store.Tables {
		if table.Has(c.component) {
			count += table.Len()
		}
	}
	return count
}

func (c *Census[T]) bind(b binding) {
	w := b.app.World()
	c.store, c.component = w.Store(), core.MustRegister[T](w, storage.Component)
	b.system.Declare(core.Param{Kind: "Census", Type: c.component, Access: core.ReadsType})
}
