package storage

import (
	"reflect"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

type Weight struct{ Grams int }

func weighted(t *testing.T) (*Store, *Table) {
	store := NewStore()
	weight, err := NewRegistry().Register(Component, reflect.TypeFor[Weight]())
	if err != nil {
		t.Fatal(err)
	}
	store.Track(weight, 1)
	return &store, store.Toggle(store.Tables[0], weight)
}

func spawn(store *Store, table *Table, count int) (entities []entity.Entity) {
	for range count {
		e, row := store.Spawn(table, Tick(table.Len()))
		Cells[Weight](table.Columns[0])[row] = Weight{row}
		entities = append(entities, e)
	}
	return entities
}

func TestATableThatHasGrownIsFittedToItsRows(t *testing.T) {
	store, table := weighted(t)
	column := table.Columns[0]
	for _, burst := range []int{5000, 1, 200, 200, 30_000} {
		spawn(store, table, burst)
		store.Fit()
		if rows := table.Len(); max(cap(table.Entities), column.cap, cap(column.Ticks)) > rows+rows/32 {
			t.Errorf("%d rows have room for %d", rows, column.cap)
		}
	}
	for row, weight := range Cells[Weight](column) {
		if weight.Grams != row || column.Ticks[row].Added != Tick(row) {
			t.Fatalf("row %d holds %v, added at %d", row, weight, column.Ticks[row].Added)
		}
	}
}

func TestBurstsThatComeAndGoStopMovingTheColumns(t *testing.T) {
	for _, burst := range []int{100, 700, 20_000} {
		store, table := weighted(t)
		spawn(store, table, 5000)
		for frame := range 10 {
			before := table.Columns[0].data
			for _, e := range spawn(store, table, burst) {
				store.Despawn(e)
			}
			if store.Fit(); frame > 1 && table.Columns[0].data != before {
				t.Errorf("a burst of %d moved the column in frame %d", burst, frame)
			}
		}
	}
}
