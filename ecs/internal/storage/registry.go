package storage

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Registry holds the types of one world. It only grows, and the ids that it
// gives out are not part of the world's state.
type Registry struct {
	All []*Type
	// Recursive lists the types whose values could contain themselves.
	Recursive []*Type
	// OnCycle is told when a value that contained itself has been cut.
	OnCycle func(*Type)
	// OnComplete, if set, is shown each Go value that is about to get defaults. Only the debugger's checks set it.
	OnComplete func(*Type, value.Value)

	byName [kinds]map[string]*Type
	byGo   [kinds]map[reflect.Type]*Type
	// components finds a component faster than byGo does.
	components typeTable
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

// Register returns the Type of a Go type, adding it if it is new.
func (r *Registry) Register(kind Kind, goType reflect.Type) (*Type, error) {
	if t := r.byGo[kind][goType]; t != nil {
		return t, nil
	}
	t, err := describeGoType(kind, goType)
	if err != nil {
		return nil, err
	}
	if other := r.holderOf(kind, t.Name); other != nil && other.IsDynamic() {
		return nil, fmt.Errorf("a file used the %s %s before its Go type was known. Call ecs.Register[%[2]s](app) first", kind, t)
	} else if other != nil {
		return nil, fmt.Errorf("%v and %v would both be the %s %s. Rename one", other.Type, goType, kind, t)
	}
	r.byGo[kind][goType] = t
	if kind == Component {
		r.components.add(t)
	}
	return r.add(t), nil
}

// Define adds a type that has no Go type.
func (r *Registry) Define(kind Kind, name string, defaults value.Value) (*Type, error) {
	if err := r.CheckName(kind, name); err != nil {
		return nil, err
	}
	t := newType(kind, name, dynamicShape)
	*(*value.Dynamic)(t.defaults) = value.Dynamic{Plain: defaults}
	t.DataSize, _ = sizeInGo(defaults)
	return r.add(t), nil
}

// CheckName returns an error if a name is taken.
func (r *Registry) CheckName(kind Kind, name string) error {
	if other := r.holderOf(kind, name); other != nil {
		return fmt.Errorf("there is already a %s called %s. Give each its own name", other.Kind, name)
	}
	return nil
}

// holderOf returns the type that has taken a name, or nil. Components and relations
// share their names, because a query or a path can name either.
func (r *Registry) holderOf(kind Kind, name string) *Type {
	if kind == Component || kind == Relation {
		return cmp.Or(r.byName[Component][name], r.byName[Relation][name])
	}
	return r.byName[kind][name]
}

// Registered returns the Type that Register has made of a Go type, or nil.
func (r *Registry) Registered(kind Kind, goType reflect.Type) *Type { return r.byGo[kind][goType] }

// Private adds a new type under a name. Unlike Register, it can add many with the same Go type.
func (r *Registry) Private(kind Kind, name string, shape *value.Shape) *Type {
	return r.add(newType(kind, name, shape))
}

func (r *Registry) add(t *Type) *Type {
	t.ID, t.registry = len(r.All), r
	if t.Recursive {
		r.Recursive = append(r.Recursive, t)
	}
	r.All = append(r.All, t)
	r.byName[t.Kind][t.Name] = t
	return t
}

// Exact returns the type with exactly that name, or nil.
func (r *Registry) Exact(kind Kind, name string) *Type { return r.byName[kind][name] }

// Named is Exact, but then also accepts a name in other letter case, or with spaces around it.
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
