package ecs

import (
	"reflect"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Res lets a system read a resource: a value that exists only once in the world.
// A resource that nobody has inserted has its defaults.
type Res[T any] struct{ cell *T }

// Get returns a copy of the resource.
func (r Res[T]) Get() T { return *r.cell }

func (r *Res[T]) bind(b binding) { r.cell = bindResource[T](b, false) }

// ResMut lets a system read and write a resource.
type ResMut[T any] struct{ cell *T }

// Get returns the resource itself. Writes to it count at once.
func (r ResMut[T]) Get() *T { return r.cell }

func (r *ResMut[T]) bind(b binding) { r.cell = bindResource[T](b, true) }

// Resource returns the world's resource of type T, to read or write. Use it to
// set a resource up; systems ask for [Res] or [ResMut].
func Resource[T any](w *World) *T { return (*T)(resourceColumn[T](w.core()).At(0)) }

func resourceColumn[T any](w *core.World) *storage.Column {
	return w.NeedResource(must(w.ResourceType(reflect.TypeFor[T]())))
}

// bindResource can keep an address, because a column of one cell never moves.
func bindResource[T any](b binding, writes bool) *T {
	column := resourceColumn[T](b.app.World())
	b.system.DeclareResource(column.Type, writes)
	return (*T)(column.At(0))
}

// Local gives a system a value of its own, kept from run to run. Unlike a
// variable outside the function, it is part of the world and goes back in time with it.
type Local[T any] struct{ cell *T }

// Get returns the value itself.
func (l Local[T]) Get() *T { return l.cell }

func (l *Local[T]) bind(b binding) {
	shape := must(value.ShapeOf(reflect.TypeFor[T]()))
	l.cell = (*T)(b.app.NewLocal(b.system, func(name string) *storage.Type {
		return b.app.World().Types().Private(storage.Local, name, shape)
	}).At(0))
}
