package storage

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

func TestArrangeMovesRowsAndTablesWithTheirCells(t *testing.T) {
	type owner struct{ Entity entity.Entity }
	type tag struct{}
	types, s := NewRegistry(), NewStore()
	owners, _ := types.Register(Component, reflect.TypeFor[owner]())
	tags, _ := types.Register(Component, reflect.TypeFor[tag]())
	s.Track(owners, 0)
	plain := s.Toggle(s.Tables[0], owners)
	var spawned, visited []entity.Entity
	for _, table := range []*Table{plain, s.Toggle(plain, tags)} {
		for range 3 {
			e, row := s.Spawn(table, Tick(len(spawned)))
			Cells[owner](table.Column(owners))[row], spawned = owner{e}, append(spawned, e)
		}
	}

	s.Arrange(func(e entity.Entity) int { return -int(e.Index()) })
	for _, table := range s.Tables {
		visited = append(visited, table.Entities...)
	}
	if slices.Reverse(visited); !slices.Equal(visited, spawned) {
		t.Errorf("visited %v backwards, want %v", visited, spawned)
	}
	for i, e := range spawned {
		table, row := s.Locate(e)
		if column := owners.ColumnIn(table.Index); Cells[owner](column)[row].Entity != e || column.Ticks[row].Added != Tick(i) {
			t.Errorf("%s has lost its cell", e)
		}
	}
}
