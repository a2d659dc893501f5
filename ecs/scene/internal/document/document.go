// Package document reads the outline of a scene or prefab file: its entities, their
// hierarchy, and where each component's data stands. It knows no component.
//
// A [Reader] parses a file, merges a variant with its base, links the hierarchy and
// puts the entities of each prefab instance in its place. [Document.Final] then
// drops those that overrides have removed.
package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// The newest versions of the two formats.
const (
	SceneVersion  = 1
	PrefabVersion = 2
)

// The limits of a document.
const (
	MaxEntities   = 2_000_000
	MaxComponents = 250 // of one entity
	MaxAncestors  = 10_000
	MaxDepth      = 10 // of prefabs that contain or extend others
)

// Omitted is the index of an entity that an override has taken out.
const Omitted = -1

// A Document is a scene or a prefab.
type Document struct {
	// Top is the whole file.
	Top      jsonfile.Node
	Entities []Entity
	// Root is the index of a prefab's root.
	Root int
	// Links has every parent before its children, and siblings in their order.
	Links []Link
	// Relations are in the order linked.
	Relations []Relation
	// Free lists the entities that had been despawned when the scene was saved.
	Free jsonfile.Node
	// Editor holds the fields at the top that only an editor uses.
	Editor value.Value
	// Unknown holds the first use of each name that the format does not have.
	Unknown  []UnknownName
	Warnings []Warning
	// Depth is the number of levels of prefabs that were expanded into it.
	Depth int

	rootID jsonfile.Node
	byID   map[string]int
	// A variant has the path of its base, and overrides of its own.
	base      jsonfile.Node
	overrides []Override
}

// An Entity is one item of "entities".
type Entity struct {
	Node jsonfile.Node
	// ID is empty if the file gives none, and then nothing can refer to the entity.
	ID         string
	Name       string
	Hidden     bool
	Components []Component
	// Editor holds the fields that only an editor uses.
	Editor value.Value

	// An outer override can undo switchedOff, but not removed.
	switchedOff, removed bool
	parent, children     jsonfile.Node
	instance             *instance
}

// A Component is one item of an entity's "components".
type Component struct {
	Type jsonfile.Node
	Data
	// Properties are the overrides of its fields, to be laid over the data in order.
	Properties []Property
}

// Data is a value in a file, which may hold the ids of entities.
type Data struct {
	Node jsonfile.Node
	// Scope is nil where the ids are those of the document itself.
	Scope *Scope
}

// A Property is a new value for one field.
type Property struct {
	Name string
	Data
}

// A Warning tells of something that had to be passed over.
type Warning struct {
	At   jsonfile.Node
	Text string
}

// maxRemarks limits the warnings of a document, and also its unknown names.
const maxRemarks = 20

func (d *Document) warn(at jsonfile.Node, format string, args ...any) {
	warning := Warning{at, fmt.Sprintf(format, args...)}
	if len(d.Warnings) < maxRemarks && !slices.Contains(d.Warnings, warning) {
		d.Warnings = append(d.Warnings, warning)
	}
}

// takeRemarks makes the warnings and unknown names of another document its own.
func (d *Document) takeRemarks(other *Document) {
	for _, warning := range other.Warnings {
		d.warn(warning.At, "%s", warning.Text)
	}
	for _, unknown := range other.Unknown {
		d.addUnknown(unknown)
	}
}

// add appends an entity, and returns its index. at is the place that an error names.
func (d *Document) add(e Entity, at jsonfile.Node) (int, error) {
	if twin, taken := d.byID[e.ID]; taken {
		return 0, at.Errorf("the entity at line %d has the id %.40s too. Give each its own", d.Entities[twin].Node.Source().Line, e.ID)
	}
	if len(d.Entities) == MaxEntities {
		return 0, at.Errorf("the file has more than the limit of %d entities. Split it", MaxEntities)
	}
	if e.ID != "" {
		d.byID[e.ID] = len(d.Entities)
	}
	d.Entities = append(d.Entities, e)
	return len(d.Entities) - 1, nil
}

// ID spells an id so that 7 and "7" are the same. It is empty for what cannot be one.
func ID(v value.Value) string {
	if v.Kind() == value.Number {
		return string(value.AppendJSON(nil, v))
	}
	return strings.TrimSpace(v.Text())
}

// String is how messages speak of the entity.
func (e *Entity) String() string {
	const longest = 41 // with the ellipsis
	switch {
	case e.Name != "":
		return strconv.Quote(english.Shorten(e.Name, longest))
	case e.ID != "":
		return "entity " + english.Shorten(e.ID, longest)
	}
	return "the entity at line " + strconv.Itoa(e.Node.Source().Line)
}
