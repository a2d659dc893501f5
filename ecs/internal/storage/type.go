package storage

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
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
	// Bookkeeping is state of the engine's own.
	Bookkeeping
	kinds
)

func (k Kind) String() string {
	return [...]string{"component", "resource", "event", "local", "bookkeeping"}[k]
}

// A Type is a component, resource or event, from Go or defined at run time.
type Type struct {
	*value.Shape
	ID   int
	Kind Kind
	Name string

	// Watched is set when some system asks what was added or changed.
	Watched bool
	// Companion is a component that comes and goes with this one.
	Companion *Type
	// Managed, if not empty, says why only the engine adds and removes this component.
	Managed string
	// Open is set when a type defined at run time takes any fields.
	Open bool

	// columns holds, by table index, the component's column in the running world.
	// It leads from an entity's slot to its cell without a visit to the table.
	columns []*Column
	// address and next place it in Registry.components.
	address uintptr
	next    *Type

	defaults unsafe.Pointer
	presets  value.Defaults
	// literal is set for a small type whose Go values are stored just as they come.
	literal bool
	// inWord is set for a type that is one map, which an interface holds itself, not by address.
	inWord bool
}

func newType(kind Kind, name string, shape *value.Shape) *Type {
	t := &Type{Shape: shape, Kind: kind, Name: name, defaults: shape.Make(1)}
	zero := reflect.Zero(shape.Type).Interface()
	t.inWord = shape.Size > 0 && (*box)(unsafe.Pointer(&zero)).data == nil
	if method, ok := reflect.PointerTo(shape.Type).MethodByName("Defaults"); ok && method.Type.NumIn() == 1 &&
		method.Type.NumOut() == 1 && method.Type.Out(0) == shape.Type {
		defaults := reflect.NewAt(shape.Type, t.defaults)
		defaults.Elem().Set(method.Func.Call([]reflect.Value{defaults})[0])
		t.presets = shape.Defaults(t.defaults)
	}
	t.literal = shape.Small && len(t.presets) == 0
	return t
}

// box is how Go lays out an interface.
type box struct {
	_    uintptr
	data unsafe.Pointer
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

// Is reports whether this is the component of a Go type.
func (t *Type) Is(goType reflect.Type) bool { return addressOf(goType) == t.address }

// Unbox stores v, which must be of this type, at cell, and gives the fields that
// it left at zero their defaults. Reading the interface by hand lets the compiler
// keep v on the caller's stack, where reflect would move it to the heap.
func (t *Type) Unbox(cell unsafe.Pointer, v any) {
	boxed := (*box)(unsafe.Pointer(&v))
	if t.literal {
		value.MoveWords(cell, boxed.data, t.Size)
		return
	}
	if t.inWord {
		// The map may be on the caller's stack too, so only a copy may reach the cell.
		word := onStack(&boxed.data)
		t.Detach(word, 1)
		t.Move(cell, word)
	} else {
		t.Move(cell, boxed.data)
	}
	t.adopt(cell)
}

// onStack hides p from escape analysis. The result must not be stored.
func onStack(p *unsafe.Pointer) unsafe.Pointer {
	address := uintptr(unsafe.Pointer(p))
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// Adopt completes a Go value that has just been moved to cell: it stops sharing
// memory with its source, and the fields left at zero get their defaults.
func (t *Type) Adopt(cell unsafe.Pointer) {
	if !t.literal {
		t.adopt(cell)
	}
}

func (t *Type) adopt(cell unsafe.Pointer) {
	t.Detach(cell, 1)
	t.presets.Fill(cell)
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
		return nil, errors.New("an Entity is no component, and a query loop yields it anyway. To refer to one, put it in a struct")
	}
	shape, err := value.ShapeOf(goType)
	if err != nil {
		return nil, err
	}
	return newType(kind, goType.Name(), shape), nil
}
