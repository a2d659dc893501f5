package blueprint

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Patch changes one component of one instance. The zero Patch changes nothing.
type Patch struct {
	part *part
	data value.Value
}

// Patch checks a change to a component of entity i. The property is a field, a
// path such as "position.x", or empty for the whole component.
func (b *Blueprint) Patch(i int, component, property string, to value.Value) (Patch, error) {
	p, err := b.partNamed(i, strings.TrimSpace(component))
	if err != nil {
		return Patch{}, err
	}
	t := p.stock.Type
	// If the file's own value for this field is ignored, an override of it is ignored too.
	if b.notices.ignored.has(t.Name + "." + property) {
		return Patch{}, nil
	}
	fields := fieldsOf(property)
	for i := range fields {
		if outer, wrong := value.At(t.Read(p.cell), fields[:i]); wrong == nil && outer.Kind() != value.Object {
			return Patch{}, fmt.Errorf("%s is %s, so override it whole", strings.Join(append([]string{t.Name}, fields[:i]...), "."), outer.Kind())
		}
	}
	to = nest(fields, to)
	if to.Kind() == value.Null {
		return Patch{}, nil
	}
	if wrong := t.Build(t.Make(1), to, value.Writer{}); wrong != nil {
		return Patch{}, wrong
	}
	return Patch{p, to}, nil
}

func (b *Blueprint) partNamed(i int, name string) (*part, error) {
	names := english.Words(b.parts[i], func(p part) string { return p.stock.Type.Name })
	if at := english.Index(names, name); at >= 0 {
		return &b.parts[i][at], nil
	}
	return nil, fmt.Errorf("%s has no component %.40q.%s", &b.doc.Entities[i], name, english.Suggest(name, names))
}
