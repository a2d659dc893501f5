package ecs

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Batch is a stretch of a query's rows that lie side by side in one table.
// [Column] gives its components as plain slices, for the systems that must be fastest.
type Batch struct{ run core.Run }

// Entities returns the entity of each row. Do not change it.
func (b Batch) Entities() []Entity { return b.run.Entities() }

// Column returns a batch's components of type T, which must be among those of its
// query. The slice is the storage itself: write to it only if the query says [Mut].
// For an [Optional] component that the batch's entities lack, it is nil.
func Column[T any](b Batch) []T {
	for _, column := range b.run.Match.Columns {
		if column != nil && column.Type.Is(reflect.TypeFor[T]()) {
			return storage.Cells[T](column)[b.run.From:b.run.To:b.run.To]
		}
	}
	for _, term := range b.run.Match.Query.Terms {
		if term.Optional && term.Type.Is(reflect.TypeFor[T]()) {
			return nil
		}
	}
	panic(fmt.Errorf("this query's rows have no %s. Add it to the query's components", reflect.TypeFor[T]().Name()))
}

// Batches yields the rows batch by batch.
func (q query) Batches() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for loop := q.rows.Batches(); loop.Next(); {
			if !yield(Batch{loop.Run}) {
				loop.End()
				return
			}
		}
	}
}

// Parallel calls work for every batch, on all cores at once, and waits for it.
//
// The result does not depend on the number of cores as long as work writes only
// to its batch's columns, and reads nothing that another batch writes. Commands,
// events, logs and other loops are errors inside it.
//
// Parallel allocates nothing, but Go moves a closure that other goroutines call
// to the heap: work costs one small allocation a call if it captures variables.
func (q query) Parallel(work func(Batch)) {
	q.rows.Parallel(batchWork(work))
}

type batchWork func(Batch)

func (work batchWork) Do(run core.Run) { work(Batch{run}) }
