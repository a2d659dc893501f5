package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// Save returns a world's entities as an .esscene file with that name. [Load] gives
// them back, in a new App even with the same ids. Resources are not part of a scene.
// The world is an App's own, or the sandbox's view of one.
func Save[W *ecs.World | *inspect.World](world W, name string) []byte {
	view := (*inspect.World)(world)
	s := newSaver((*core.World)(view))
	out := fmt.Appendf(make([]byte, 0, s.estimate()), "{\n  \"version\": %d,\n  \"name\": ", document.SceneVersion)
	out = appendFields(appendText(out, name), ",\n  ", s.world.Backdrop().SceneFields)
	out = append(out, ",\n  \"entities\": ["...)
	for e := range view.Entities(1) {
		out = s.appendEntity(appendLine(out, "    "), e)
	}
	out = closeList(out, "  ")
	out = s.appendRelations(out)
	if free := slices.Collect(s.world.Store().Pool.FreeList()); len(free) > 0 {
		out = appendIDs(append(out, ",\n  \"freeIds\": "...), free)
	}
	return append(out, "\n}\n"...)
}

type saver struct {
	world     *core.World
	invisible *storage.Type
	// listed holds, by table, the columns that are written as components.
	listed [][]*storage.Column
}

func newSaver(w *core.World) saver {
	s := saver{w, typeOf[Invisible](w), make([][]*storage.Column, len(w.Store().Tables))}
	for i, table := range w.Store().Tables {
		s.listed[i] = slices.DeleteFunc(slices.Clone(table.Columns), func(c *storage.Column) bool {
			return c.Type.Managed != "" || c.Type.Transient || c.Type == w.NameType() || c.Type == s.invisible
		})
		slices.SortFunc(s.listed[i], func(a, b *storage.Column) int { return cmp.Compare(a.Type.Name, b.Type.Name) })
	}
	return s
}

// estimate guesses the file's size from a few rows of each table. With a buffer that grows
// by itself, saving 300,000 entities takes half as much memory again.
func (s saver) estimate() int {
	const samples = 16
	size := 1024
	var row []byte
	for _, table := range s.world.Store().Tables {
		stride := max(1, table.Len()/samples)
		for i := 0; stride > 1 && i < table.Len(); i += stride {
			row = s.appendEntity(row[:0], table.Entities[i])
			size += (min(len(row), 4096) + 16) * min(stride, table.Len()-i)
		}
	}
	return size + size/16
}

func (s saver) appendEntity(out []byte, e ecs.Entity) []byte {
	table, row := s.world.Store().Locate(e)
	out = appendID(append(out, `{"id": `...), e)
	out = appendText(append(out, `, "name": `...), s.world.Name(e))
	out = appendID(append(out, `, "parent": `...), s.world.Parent(e))
	out = appendIDs(append(out, `, "children": `...), s.world.Children(e))
	out = strconv.AppendBool(append(out, `, "visible": `...), !table.Has(s.invisible))
	out = appendFields(out, ", ", s.world.Backdrop().EntityFields[e])
	out = append(out, `, "components": [`...)
	for _, column := range s.listed[table.Index] {
		out = appendText(append(appendLine(out, "      "), `{"type": `...), column.Type.Name)
		out = append(value.AppendJSON(append(out, `, "data": `...), savedValue(column, row)), '}')
	}
	return append(closeList(out, "    "), '}')
}

func (s saver) appendRelations(out []byte) []byte {
	links := s.world.Store().EveryLink()
	if len(links) == 0 {
		return out
	}
	out = append(out, ",\n  \"relations\": ["...)
	for _, link := range links {
		out = appendText(append(appendLine(out, "    "), `{"type": `...), link.Relation.Name)
		out = appendID(append(out, `, "source": `...), link.Source)
		out = append(appendID(append(out, `, "target": `...), link.Target), '}')
	}
	return closeList(out, "  ")
}

// savedValue returns what a file must hold for a component to come back the same.
func savedValue(column *storage.Column, row int) value.Value {
	data := column.Value(row)
	if column.Type.IsDynamic() {
		return blueprint.MarkOrigins(blueprint.MarkAbsent(data, column.Type.Defaults()))
	}
	return data
}

// appendFields adds the fields of an object to the one that is being written, each after the separator.
func appendFields(out []byte, separator string, fields value.Value) []byte {
	for name, item := range fields.All() {
		out = appendText(append(out, separator...), name)
		out = value.AppendJSON(append(out, ": "...), item)
	}
	return out
}

// appendLine begins a list's next item on a line of its own.
func appendLine(out []byte, indent string) []byte {
	if out[len(out)-1] != '[' {
		out = append(out, ',')
	}
	return append(append(out, '\n'), indent...)
}

func closeList(out []byte, indent string) []byte {
	if out[len(out)-1] != '[' {
		out = append(append(out, '\n'), indent...)
	}
	return append(out, ']')
}

func appendText(out []byte, text string) []byte { return value.AppendJSON(out, value.OfText(text)) }

func appendID(out []byte, e ecs.Entity) []byte {
	if e == 0 {
		return append(out, "null"...)
	}
	return strconv.AppendUint(out, uint64(e), 10)
}

func appendIDs(out []byte, ids []ecs.Entity) []byte {
	out = append(out, '[')
	for i, e := range ids {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = appendID(out, e)
	}
	return append(out, ']')
}
