package storage

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Kind says what a Type is used for. Each kind has its own set of names.
type Kind uint8

// The kinds of type.
const (
	Component Kind = iota
	Resource
	Event
	// Local is a system's private state.
	Local
	// Bookkeeping is state that only the engine uses.
	Bookkeeping
	// Relation is a kind of link between entities. It has no cells: see [Links].
	Relation
	// Drawing is what systems draw for people. It is in snapshots, but in no hash.
	Drawing
	// Variable is a module variable of a script.
	Variable
	kinds
)

func (k Kind) String() string {
	return [...]string{"component", "resource", "event", "local", "bookkeeping", "relation", "drawing", "variable"}[k]
}

// A Type is a component, resource, event or relation, from Go or defined at run time.
type Type struct {
	*value.Shape
	ID   int
	Kind Kind
	Name string
	// DataSize is Size for a Go type. For a script's type, it is the size that its fields would have in Go.
	DataSize int

	// Tracked is set when some system asks what was added or changed.
	Tracked bool
	// Companion is a component that comes and goes with this one.
	Companion *Type
	// Managed, if not empty, says why only the engine adds and removes this component.
	Managed string
	// Open is set when a type defined at run time takes any fields.
	Open bool
	// EntityFields names the fields of such a type that hold an entity or a list of them.
	EntityFields []string
	// Transient is set for a component that scenes do not save.
	Transient bool
	// Requires lists the components that are inserted along with this one.
	Requires []Requirement
	// Rules are those of a relation.
	Rules RelationRules

	registry *Registry
	// columns holds, by table index, the component's column in the running world.
	// It leads from an entity's slot to its cell without a visit to the table.
	columns []*Column
	// address and next place it in Registry.components.
	address uintptr
	next    *Type

	defaults      unsafe.Pointer
	fieldDefaults value.Defaults
	// literal is set for a small type without pointers or defaults. Copying its bytes is enough to store it.
	literal bool
	// direct is set for a type that an interface holds in its own data word, not by
	// address. Among plain data, those are a map and a struct or array of just one map.
	direct bool
}

// A Requirement is a component that is inserted together with another, and the value that it gets.
type Requirement struct {
	Type  *Type
	Value unsafe.Pointer
}

func newType(kind Kind, name string, shape *value.Shape) *Type {
	t := &Type{Shape: shape, Kind: kind, Name: name, DataSize: int(shape.Size), defaults: shape.Make(1)}
	t.direct = isDirect(shape.Type)
	if method, ok := reflect.PointerTo(shape.Type).MethodByName("Defaults"); ok && method.Type.NumIn() == 1 &&
		method.Type.NumOut() == 1 && method.Type.Out(0) == shape.Type {
		defaults := reflect.NewAt(shape.Type, t.defaults)
		defaults.Elem().Set(method.Func.Call([]reflect.Value{defaults})[0])
		t.fieldDefaults = shape.Defaults(t.defaults)
	}
	t.literal = shape.Small && !t.direct && len(t.fieldDefaults) == 0
	return t
}

// ColumnIn returns the component's column in a table of the running world, or nil.
func (t *Type) ColumnIn(table int) *Column {
	if uint(table) < uint(len(t.columns)) {
		return t.columns[table]
	}
	return nil
}

// Defaults returns the value that the type starts with.
func (t *Type) Defaults() value.Value { return t.Read(t.defaults) }

// Reset stores the defaults at cell.
func (t *Type) Reset(cell unsafe.Pointer) { t.Copy(cell, t.defaults) }

// Complete finishes a Go value that has just been moved to cell: it stops sharing
// memory with its source, and the fields left at zero get their defaults.
func (t *Type) Complete(cell unsafe.Pointer) {
	if !t.literal {
		t.Own(cell)
		if t.registry.OnComplete != nil && len(t.fieldDefaults) > 0 {
			t.registry.OnComplete(t, t.Read(cell))
		}
		t.fieldDefaults.Fill(cell)
	}
}

// Own gives a Go value that has just been moved to cell its own slices and maps.
func (t *Type) Own(cell unsafe.Pointer) {
	if t.Recursive && t.CutCycles(cell, 1) {
		t.registry.OnCycle(t)
	}
	t.Unshare(cell, 1)
}

// markEntities makes the numbers in a script's entity fields read as entities.
func (t *Type) markEntities(v value.Value) value.Value {
	for _, field := range t.EntityFields {
		v = value.MarkEntityField(v, field)
	}
	return v
}

// Build stores data, laid over the defaults, at cell. Null leaves the defaults.
func (t *Type) Build(cell unsafe.Pointer, data value.Value, writer value.Writer) *value.FieldError {
	t.Reset(cell)
	if data.Kind() == value.Null {
		return nil
	}
	if t.IsDynamic() && !t.Open && t.Defaults().Kind() == value.Object {
		for name := range data.All() {
			if _, err := value.At(t.Defaults(), []string{name}); err != nil {
				return err.Under(t.Name)
			}
		}
	}
	if err := writer.Write(t.Shape, cell, data); err != nil {
		return err.Under(t.Name)
	}
	return nil
}

// String returns the type's name.
func (t *Type) String() string { return t.Name }

func describeGoType(kind Kind, goType reflect.Type) (*Type, error) {
	if goType == nil || goType.PkgPath() == "" {
		return nil, fmt.Errorf("%v cannot be a %s: pass a value of a named type, such as Speed{Value: 200}", goType, kind)
	}
	if kind == Component && goType == reflect.TypeFor[entity.Entity]() {
		return nil, errors.New("an Entity is not a component: a query loop already gives it with each row. To refer to an entity, put it in a struct")
	}
	shape, err := value.ShapeOf(goType)
	if err != nil {
		return nil, err
	}
	return newType(kind, goType.Name(), shape), nil
}

// A path names a Local or a script's variable with one of these in front.
const (
	LocalPrefix    = "local:"
	VariablePrefix = "variable:"
)

// PathName returns how a path names the type.
func (t *Type) PathName() string {
	switch t.Kind {
	case Local:
		return LocalPrefix + t.Name
	case Variable:
		return VariablePrefix + t.Name
	}
	return t.Name
}
