package core

import (
	"fmt"
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A Go type becomes a component, resource, event or relation the first time that it is used as one.

// MustRegister is [World.Register], but panics with the error.
func MustRegister[T any](w *World, kind storage.Kind) *storage.Type {
	return w.mustRegister(kind, reflect.TypeFor[T]())
}

func (w *World) mustRegister(kind storage.Kind, goType reflect.Type) *storage.Type {
	t, err := w.Register(kind, goType)
	if err != nil {
		panic(err)
	}
	return t
}

// Component returns the component of a Go type, registering it if it is new.
func (w *World) Component(goType reflect.Type) (*storage.Type, error) {
	if t := w.types.Component(goType); t != nil {
		return t, nil
	}
	return w.Register(storage.Component, goType)
}

// ResourceType returns the resource of a Go type, registering it if it is new.
func (w *World) ResourceType(goType reflect.Type) (*storage.Type, error) {
	if state := w.GoState(goType); state != nil {
		return nil, fmt.Errorf("%s is a state, not a resource. Read it with ecs.State[%[1]s], and change it with Commands.SetState", state.Type)
	}
	return w.Register(storage.Resource, goType)
}

// GoState returns the state whose values have a Go type, or nil.
func (w *World) GoState(goType reflect.Type) *State {
	for _, state := range w.builtin.states {
		if state.GoType == goType && goType != nil {
			return state
		}
	}
	return nil
}

// Register returns the Type of a Go type, adding it if it is new.
func (w *World) Register(kind storage.Kind, goType reflect.Type) (*storage.Type, error) {
	if w.parallel {
		return nil, errParallel
	}
	if t := w.types.Registered(kind, goType); t != nil {
		return t, nil
	}
	rules, isRelation := w.app.config.RulesOf(goType)
	switch {
	case kind == storage.Component && isRelation:
		return nil, fmt.Errorf("%s is a relation, not a component. Link with Relate, read it with ecs.Relations[%[1]s], and filter by it with With and Without", goType.Name())
	case kind == storage.Relation && !isRelation:
		return nil, fmt.Errorf("%v is not a relation. Give the type a method Relation() ecs.Relation", goType)
	case kind == storage.Relation && goType.Size() > 0:
		return nil, fmt.Errorf("the relation %s has fields, but a link holds no data. Put them in a component", goType.Name())
	}
	t, err := w.types.Register(kind, goType)
	if err != nil {
		return nil, err
	}
	t.Rules = rules
	if requirer, ok := reflect.TypeAssert[interface{ Requires() []any }](reflect.New(goType)); ok && kind == storage.Component {
		err = w.requireGoValues(t, requirer.Requires())
	}
	return t, err
}

func (w *World) requireGoValues(t *storage.Type, components []any) error {
	for _, component := range components {
		required, err := w.Component(reflect.TypeOf(component))
		if err != nil {
			return fmt.Errorf("what %s requires: %w", t, err)
		}
		cell := required.Make(1)
		required.Unbox(cell, component)
		if err := w.Require(t, storage.Requirement{Type: required, Value: cell}); err != nil {
			return err
		}
	}
	return nil
}
