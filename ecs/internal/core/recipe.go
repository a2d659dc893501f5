package core

import (
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A recipe remembers where the components of the latest direct spawn went. Entities
// tend to come in crowds of one kind, and all but the first skip the search.
type recipe struct {
	table *storage.Table
	// columns is in the order in which the components were given.
	columns []*storage.Column
	epoch   int
}

func (r *recipe) fits(components []any, epoch int) bool {
	columns := r.columns
	if r.table == nil || r.epoch != epoch || len(columns) != len(components) {
		return false
	}
	for i, column := range columns {
		if !column.Type.Is(reflect.TypeOf(components[i])) {
			return false
		}
	}
	return true
}

func (r *recipe) learn(w *World, components []any) error {
	r.table, r.columns, r.epoch = nil, r.columns[:0], w.store.Epoch
	table := w.store.Tables[0]
	for _, component := range components {
		t, err := w.Component(reflect.TypeOf(component))
		switch {
		case err != nil:
			return err
		case t.Managed != "":
			return managed(t)
		case !table.Has(t):
			table = w.store.Toggle(table, t)
		}
	}
	for _, component := range components {
		r.columns = append(r.columns, table.Column(w.types.Component(reflect.TypeOf(component))))
	}
	r.table = table
	return nil
}
