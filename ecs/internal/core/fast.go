package core

import (
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file holds the package's caches, which a first reading can skip.

// A spawnCache remembers where the components of the latest direct spawn went. Entities
// tend to come in crowds of one kind, and all but the first skip the search. The row
// "spawn and despawn: World" of docs/performance.md measures it.
type spawnCache struct {
	draft
	// columns is in the order in which the components were given.
	columns []*storage.Column
	epoch   int
}

func (c *spawnCache) fits(components []any, epoch int) bool {
	columns := c.columns
	if c.table == nil || c.epoch != epoch || len(columns) != len(components) {
		return false
	}
	for i, column := range columns {
		if !column.Type.Is(reflect.TypeOf(components[i])) {
			return false
		}
	}
	return true
}

func (c *spawnCache) fill(w *World, components []any) error {
	*c = spawnCache{columns: c.columns[:0], epoch: w.store.Epoch}
	d := draft{table: w.store.Tables[0]}
	for _, component := range components {
		t, err := w.Component(reflect.TypeOf(component))
		switch {
		case err != nil:
			return err
		case t.Managed != "":
			return errManaged(t)
		}
		d.insert(w, t)
	}
	for _, component := range components {
		c.columns = append(c.columns, d.table.Column(w.types.Component(reflect.TypeOf(component))))
	}
	c.draft = d
	return nil
}

// A turnCache keeps the list of turns for each small number of fixed steps, so that a
// steady frame allocates nothing.
type turnCache struct {
	order   *Order
	bySteps [17][]Turn
}

func (c *turnCache) frameTurns(order *Order, steps int) []Turn {
	if steps >= len(c.bySteps) {
		return order.frameTurns(steps)
	}
	if c.order != order {
		*c = turnCache{order: order}
	}
	if c.bySteps[steps] == nil {
		c.bySteps[steps] = order.frameTurns(steps)
	}
	return c.bySteps[steps]
}
