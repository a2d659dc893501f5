package document

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A field is a name that an object of the format may have, and where to put its value.
type field struct {
	name string
	into *jsonfile.Node
	// kinds is what it may hold, besides null.
	kinds []value.Kind
}

var (
	anything []value.Kind
	scalar   = []value.Kind{value.Number, value.Text}
	text     = []value.Kind{value.Text}
	boolean  = []value.Kind{value.Bool}
	list     = []value.Kind{value.List}
)

// unused is a field about the file itself, which a save does not take over.
func unused(name string) field { return field{name: name} }

// An UnknownName is a member that the format does not have.
type UnknownName struct {
	Name jsonfile.Node
	// Known lists those that its object can have.
	Known []string
}

// read sorts the members of an object into fields, in any letter case.
func (d *Document) read(object jsonfile.Node, what string, fields []field) error {
	if object.Kind() != value.Object {
		return object.Errorf("%s must be an object in { }, not %s", what, object.Kind())
	}
	for name, item := range object.Members() {
		written := strings.TrimSpace(name.Text())
		i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, written) })
		if i < 0 {
			d.addUnknown(UnknownName{name, english.Words(fields, func(f field) string { return f.name })})
			continue
		}
		f, kind := fields[i], item.Kind()
		if f.into == nil {
			continue
		}
		if f.into.Exists() {
			return name.Repeated()
		}
		if f.kinds != nil && kind != value.Null && !slices.Contains(f.kinds, kind) {
			return item.Errorf("%q must be %s, not %s", written, either(f.kinds), kind)
		}
		*f.into = item
	}
	return nil
}

func (d *Document) addUnknown(unknown UnknownName) {
	same := func(other UnknownName) bool { return other.Name.Text() == unknown.Name.Text() }
	if len(d.Unknown) < maxRemarks && !slices.ContainsFunc(d.Unknown, same) {
		d.Unknown = append(d.Unknown, unknown)
	}
}

func either(kinds []value.Kind) string {
	return strings.Join(english.Words(kinds, value.Kind.String), " or ")
}
