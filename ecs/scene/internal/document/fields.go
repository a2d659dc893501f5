package document

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

// A field is a name that an object of the format may have, and where to put its value.
type field struct {
	name string
	into *jsontext.Node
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

// maxIgnored is as many strange names as are worth telling of.
const maxIgnored = 20

// read sorts the members of an object into fields, in any letter case.
func (d *Document) read(object jsontext.Node, what string, fields []field) error {
	if object.Kind() != value.Object {
		return object.Errorf("%s must be an object in { }, not %s", what, object.Kind())
	}
	for name, item := range object.Members() {
		written := strings.TrimSpace(name.Text())
		i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, written) })
		if i < 0 {
			d.ignore(name)
			continue
		}
		f, kind := fields[i], item.Kind()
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

func (d *Document) ignore(name jsontext.Node) {
	same := func(other jsontext.Node) bool { return other.Text() == name.Text() }
	if len(d.Ignored) < maxIgnored && !slices.ContainsFunc(d.Ignored, same) {
		d.Ignored = append(d.Ignored, name)
	}
}

func either(kinds []value.Kind) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.String()
	}
	return strings.Join(names, " or ")
}
