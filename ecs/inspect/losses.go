package inspect

import (
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// maxLosses is the number of fields that Losses names.
const maxLosses = 20

// Losses says which fields of a script's components will not come back the same from
// a saved scene, such as functions. It names each field once, at the first entity that has the loss.
func (w *World) Losses() []string {
	finder := lossFinder{view: w, named: map[string]bool{}}
	for _, table := range w.core().Store().Tables {
		for _, column := range table.Columns {
			for row := 0; column.Type.IsDynamic() && row < column.Len(); row++ {
				finder.path = Path{Entity: table.Entities[row], Name: column.Type.Name}
				finder.compare(column.Value(row), column.Type.Defaults(), column.Type.Name)
			}
		}
	}
	if more := len(finder.named) - maxLosses; more > 0 {
		return append(finder.losses, fmt.Sprintf("%d more fields will not come back the same", more))
	}
	return finder.losses
}

type lossFinder struct {
	view *World
	path Path
	// named has the fields that have been reported, without their entities and the indices of lists.
	named  map[string]bool
	losses []string
}

// compare checks data against the defaults that loading will lay it over. A class or a function
// comes back only if the defaults have it.
func (f *lossFinder) compare(data, defaults value.Value, field string) {
	if data.Kind() == value.List && data.Len() != defaults.Len() || data.Kind() != defaults.Kind() {
		defaults = value.Value{} // loading replaces such a default whole
	}
	switch {
	case data.IsPlaceholder() && !data.Identical(defaults):
		f.report(field, fmt.Sprintf("is %s, which a file cannot hold, and is left out", data))
	case data.Class() != defaults.Class():
		f.report(field, fmt.Sprintf("will come back as %s, not as %s", classOf(defaults), classOf(data)))
	case data.Kind() == value.Null && data.Origin() == value.Plain && defaults.Origin() == value.Undefined:
		f.report(field, "is null, and will come back as undefined")
	}
	for name, item := range data.All() {
		inner, _ := defaults.Field(name)
		f.path.Fields = append(f.path.Fields, name)
		if data.Kind() == value.List {
			f.compare(item, inner, field)
		} else {
			f.compare(item, inner, field+"."+name)
		}
		f.path.Fields = f.path.Fields[:len(f.path.Fields)-1]
	}
}

func classOf(v value.Value) string {
	if v.Class() == "" {
		return "plain data"
	}
	return "an instance of " + v.Class()
}

func (f *lossFinder) report(field, problem string) {
	if !f.named[field] && len(f.named) < maxLosses {
		f.losses = append(f.losses, f.view.Spell(f.path)+" "+problem)
	}
	f.named[field] = true
}
