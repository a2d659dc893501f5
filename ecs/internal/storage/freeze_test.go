package storage

import (
	"reflect"
	"testing"
)

func TestATypeGetsNewTablesAfterGoingBackTwice(t *testing.T) {
	type (
		first  struct{ N int }
		second struct{ N int }
		third  struct{ N int }
	)
	types, store := NewRegistry(), NewStore()
	register := func(goType reflect.Type) *Type {
		component, err := types.Register(Component, goType)
		if err != nil {
			t.Fatal(err)
		}
		return component
	}
	a, b, c := register(reflect.TypeFor[first]()), register(reflect.TypeFor[second]()), register(reflect.TypeFor[third]())
	withA := store.Toggle(store.Tables[0], a)
	store.Toggle(store.Toggle(store.Tables[0], b), c)
	store.Toggle(withA, b)

	store.keepTables(4)
	store.keepTables(2) // none of the tables that go now has a
	if table := store.Toggle(withA, c); table.Index != 2 || a.columns[2] != table.Column(a) {
		t.Errorf("table %d is not in its type's index", table.Index)
	}
}
