package storage

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// A Registry holds the types of one world. It only grows, and the ids that it
// gives out are no part of the world's state.
type Registry struct {
	All    []*Type
	byName [kinds]map[string]*Type
	byGo   [kinds]map[reflect.Type]*Type
	// components is a hash table by the address of the Go type, chained through
	// Type.next. Every Get and Insert begins here, and a map would take longer
	// than all the rest of them.
	components [256]*Type
}

var dynamicShape = value.MustShape[value.Dynamic]()

// NewRegistry returns a registry without types.
func NewRegistry() *Registry {
	r := &Registry{}
	for kind := range kinds {
		r.byName[kind] = map[string]*Type{}
		r.byGo[kind] = map[reflect.Type]*Type{}
	}
	return r
}

// Component returns the component of a Go type, or nil if there is none yet.
func (r *Registry) Component(goType reflect.Type) *Type {
	address := addressOf(goType)
	t := r.components[bucket(address)]
	for t != nil && t.address != address {
		t = t.next
	}
	return t
}

func addressOf(goType reflect.Type) uintptr { return uintptr((*box)(unsafe.Pointer(&goType)).data) }

func bucket(address uintptr) uint8 { return uint8(address >> 5) }

// Register returns the Type of a Go type, adding it if it is new.
func (r *Registry) Register(kind Kind, goType reflect.Type) (*Type, error) {
	if t := r.byGo[kind][goType]; t != nil {
		return t, nil
	}
	t, err := describeGoType(kind, goType)
	if err != nil {
		return nil, err
	}
	if other := r.byName[kind][t.Name]; other != nil && other.IsDynamic() {
		return nil, fmt.Errorf("a file used the %s %s before its Go type was known. Call ecs.Register[%[2]s](app) first", kind, t)
	} else if other != nil {
		return nil, fmt.Errorf("%v and %v would both be the %s %s. Rename one", other.Type, goType, kind, t)
	}
	r.byGo[kind][goType] = t
	if kind == Component {
		t.address = addressOf(goType)
		first := &r.components[bucket(t.address)]
		t.next, *first = *first, t
	}
	return r.add(t), nil
}

// Define adds a type that has no Go type.
func (r *Registry) Define(kind Kind, name string, defaults value.Value) (*Type, error) {
	if r.byName[kind][name] != nil {
		return nil, fmt.Errorf("there is already a %s called %s. Give each its own name", kind, name)
	}
	t := newType(kind, name, dynamicShape)
	*(*value.Dynamic)(t.defaults) = value.Dynamic{Plain: defaults}
	return r.add(t), nil
}

// Private adds a type that is not shared, even if its Go type is.
func (r *Registry) Private(kind Kind, name string, shape *value.Shape) *Type {
	return r.add(newType(kind, name, shape))
}

func (r *Registry) add(t *Type) *Type {
	t.ID = len(r.All)
	r.All = append(r.All, t)
	r.byName[t.Kind][t.Name] = t
	return t
}

// Exact returns the type with just that name, or nil.
func (r *Registry) Exact(kind Kind, name string) *Type { return r.byName[kind][name] }

// Named returns the type with that name, else one whose name differs only in
// letter case or the spaces around it, else nil.
func (r *Registry) Named(kind Kind, name string) *Type {
	if t := r.Exact(kind, name); t != nil {
		return t
	}
	for _, t := range r.All {
		if t.Kind == kind && strings.EqualFold(t.Name, strings.TrimSpace(name)) {
			return t
		}
	}
	return nil
}

// Names lists the types of one kind.
func (r *Registry) Names(kind Kind) []string {
	var names []string
	for _, t := range r.All {
		if t.Kind == kind {
			names = append(names, t.Name)
		}
	}
	return names
}
