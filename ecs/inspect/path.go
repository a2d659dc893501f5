package inspect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Path leads to a value: a component of an entity, or a resource or a variable if
// Entity is zero, and then through its fields.
type Path struct {
	Entity ecs.Entity `json:"entity,omitempty"`
	Name   string     `json:"name,omitempty"`
	Fields []string   `json:"fields,omitempty"`
}

// Equal reports whether two paths are the same.
func (p Path) Equal(other Path) bool {
	return p.Entity == other.Entity && p.Name == other.Name && slices.Equal(p.Fields, other.Fields)
}

// Read returns the value at a path, or an error that suggests what was meant.
func (w *World) Read(path Path) (value.Value, error) {
	if relation := w.relationAt(path); relation != nil {
		found, wrong := value.At(value.OfEntities(w.Targets(relation.Name, path.Entity)), path.Fields)
		if wrong != nil {
			return value.Value{}, wrong.Under(relation.Name)
		}
		return found, nil
	}
	column, row, err := w.locate(path)
	if err != nil {
		return value.Value{}, err
	}
	found, wrong := column.ValueAt(row, path.Fields)
	if wrong != nil {
		return value.Value{}, wrong.Under(column.Type.Name)
	}
	return found, nil
}

// UnchangedSince returns a frame after which a value has surely not been written. Only a running
// world can know one, and only for some of a script's components and resources.
func (w *World) UnchangedSince(path Path) (frame int, known bool) {
	if column, row, err := w.locate(path); err == nil && column.Live(row) != nil {
		return column.Live(row).UnchangedSince(path.Fields)
	}
	return 0, false
}

func (w *World) locate(path Path) (*storage.Column, int, error) {
	if name, ok := path.Variable(); ok {
		column, err := w.variable(name)
		return column, 0, err
	}
	if path.Entity == 0 {
		if column := w.resource(path.Name); column != nil {
			return column, 0, nil
		}
		return nil, 0, unknown("there is no resource", path.Name, w.Resources())
	}
	column, row := w.core().Find(path.Entity, w.core().Types().Named(storage.Component, path.Name))
	switch {
	case column != nil:
		return column, row, nil
	case w.relationAt(path) != nil:
		return nil, 0, fmt.Errorf("%s is a relation. Change its links with relate and unrelate", path.Name)
	case !w.Valid(path.Entity):
		return nil, 0, fmt.Errorf("%s is not alive here", w.Label(path.Entity))
	}
	return nil, 0, unknown(w.Label(path.Entity)+" has no component", path.Name, w.Components(path.Entity))
}

func (w *World) resource(name string) *storage.Column {
	kind := storage.Resource
	if label, ok := strings.CutPrefix(name, storage.LocalPrefix); ok {
		kind, name = storage.Local, label
	}
	return w.core().Resource(w.core().Types().Named(kind, name))
}

func unknown(lack, name string, choices []string) error {
	return errors.New(lack + " " + strconv.Quote(name) + "." + english.Suggest(name, choices))
}

var (
	identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)
	// The console would take these for something other than a name.
	keyword = regexp.MustCompile(`^(true|false|nil|null|NaN|Infinity|not|in|and|or|let|if|else|matches|contains|startsWith|endsWith)$`)
	id      = regexp.MustCompile(`(^| )\d+v\d+$`)
)

// Spell writes a path as the console reads it: Player.Transform.position.x,
// entity("Health Bar").Text, entity("9v1").Children.entities[0] or Score.value.
func (w *World) Spell(path Path) string {
	var text strings.Builder
	fields := path.Fields
	variable, isVariable := path.Variable()
	switch name := w.Name(path.Entity); {
	case isVariable:
		fmt.Fprintf(&text, "variable(%q)", variable)
	case path.Entity == 0 && identifier.MatchString(path.Name) && !keyword.MatchString(path.Name):
		text.WriteString(path.Name)
	case path.Entity == 0:
		fmt.Fprintf(&text, "resource(%q)", path.Name)
	case name == "" || w.Find(name) != path.Entity || id.MatchString(name):
		fmt.Fprintf(&text, "entity(%q)", path.Entity)
	case identifier.MatchString(name) && !keyword.MatchString(name) && w.resource(name) == nil:
		text.WriteString(name)
	default:
		fmt.Fprintf(&text, "entity(%q)", name)
	}
	if path.Entity != 0 && path.Name != "" {
		fields = append([]string{path.Name}, fields...)
	}
	return text.String() + SpellFields(fields)
}

// SpellFields writes fields as they follow a path: .cells[3].age.
func SpellFields(fields []string) (text string) {
	for _, field := range fields {
		if index, err := strconv.ParseUint(field, 10, 31); err == nil && strconv.FormatUint(index, 10) == field {
			text += "[" + field + "]"
		} else if identifier.MatchString(field) {
			text += "." + field
		} else {
			text += fmt.Sprintf("[%q]", field)
		}
	}
	return text
}

// An UnknownNameError says that a world has nothing by some name.
type UnknownNameError struct {
	// Kind is what the name should stand for, such as "entity", "component" or "system".
	Kind, Name string
	message    string
}

// NewUnknownNameError returns an UnknownNameError.
func NewUnknownNameError(kind, name, message string) *UnknownNameError {
	return &UnknownNameError{kind, name, message}
}

func (e *UnknownNameError) Error() string { return e.message }
