// Package document reads the outline of a scene or prefab file: its entities, their
// hierarchy, and where each component's data stands. It knows no component.
package document

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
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
)

// A Document is a scene or a prefab.
type Document struct {
	// Top is the whole file.
	Top      jsontext.Node
	Entities []Entity
	// Links has every parent before its children, and siblings in their order.
	Links []Link
	// Free lists the entities that had been despawned when the scene was saved.
	Free jsontext.Node
	// Ignored holds the first use of each name that the format does not have.
	Ignored []jsontext.Node

	root jsontext.Node
	byID map[string]int
}

// An Entity is one item of "entities".
type Entity struct {
	Node jsontext.Node
	// ID is empty if the file gives none, and then nothing can refer to the entity.
	ID         string
	Name       string
	Hidden     bool
	Components []Component

	parent, children jsontext.Node
}

// A Component is one item of an entity's "components".
type Component struct{ Type, Data jsontext.Node }

// Parse reads a file of either kind.
func Parse(fileName string, data []byte) (*Document, error) {
	top, err := jsontext.Open(fileName, data)
	if err != nil {
		return nil, err
	}
	d := &Document{Top: top, byID: map[string]int{}}
	var version, name, entities jsontext.Node
	err = d.read(top, "a scene or prefab", []field{
		{"version", &version, scalar}, {"name", &name, anything}, {"entities", &entities, anything},
		{"rootEntityId", &d.root, anything}, {"freeIds", &d.Free, anything},
	})
	if err != nil {
		return nil, err
	}
	// The version comes first, because it explains whatever else is strange.
	if err := checkVersion(version, d.root.Exists() || strings.EqualFold(path.Ext(fileName), ".esprefab")); err != nil {
		return nil, err
	}
	if err := d.readEntities(entities); err != nil {
		return nil, err
	}
	return d, d.link()
}

func checkVersion(version jsontext.Node, prefab bool) error {
	if version.Kind() == value.Null {
		return nil
	}
	newest := SceneVersion
	if prefab {
		newest = PrefabVersion
	}
	major, _, _ := strings.Cut(ID(version.Scalar()), ".")
	switch number, err := strconv.ParseFloat(major, 64); {
	case err != nil || math.IsNaN(number) || number < 1:
		return version.Errorf("%.40s is not a version. Write %d", version.Scalar(), newest)
	case number > float64(newest):
		return version.Errorf("version %.40s is newer than this ecs-sandbox, which reads up to %d. Update ecs-sandbox", version.Scalar(), newest)
	}
	return nil
}

func (d *Document) readEntities(entities jsontext.Node) error {
	if !entities.Exists() {
		return d.Top.Errorf(`"entities" is missing. A scene or prefab needs that list, even if it is empty`)
	}
	if entities.Kind() != value.List {
		return entities.Errorf(`"entities" must be a list, not %s`, entities.Kind())
	}
	count := 0
	for item := range entities.Items() {
		if count++; count > MaxEntities {
			return item.Errorf("the file has more than the limit of %d entities. Split it", MaxEntities)
		}
	}
	d.Entities = make([]Entity, 0, count)
	for item := range entities.Items() {
		if err := d.readEntity(item); err != nil {
			return err
		}
	}
	return nil
}

func (d *Document) readEntity(node jsontext.Node) error {
	e := Entity{Node: node}
	var id, name, visible, components jsontext.Node
	err := d.read(node, "an entity", []field{
		{"id", &id, scalar}, {"prefabEntityId", &id, scalar}, {"name", &name, text},
		{"parent", &e.parent, scalar}, {"children", &e.children, list},
		{"visible", &visible, boolean}, {"components", &components, list},
	})
	if err != nil {
		return err
	}
	e.ID, e.Name = ID(id.Scalar()), name.Text()
	e.Hidden = visible.Kind() == value.Bool && !visible.Scalar().Bool()
	if twin, taken := d.byID[e.ID]; taken {
		return id.Errorf("the entity at line %d has the id %.40s too. Give each its own", d.Entities[twin].Node.Source().Line, e.ID)
	}
	if e.ID != "" {
		d.byID[e.ID] = len(d.Entities)
	}
	for item := range components.Items() {
		var c Component
		switch err := d.read(item, "a component", []field{{"type", &c.Type, text}, {"data", &c.Data, anything}}); {
		case err != nil:
			return err
		case strings.TrimSpace(c.Type.Text()) == "":
			return item.Errorf(`this component has no "type". Write it as {"type": "Transform", "data": {}}`)
		case len(e.Components) == MaxComponents:
			return item.Errorf("%s has more than the limit of %d components. Split it", &e, MaxComponents)
		}
		e.Components = append(e.Components, c)
	}
	d.Entities = append(d.Entities, e)
	return nil
}

// ID spells an id so that 7 and "7" are the same. It is empty for what cannot be one.
func ID(v value.Value) string {
	if v.Kind() == value.Number {
		return string(value.AppendJSON(nil, v))
	}
	return strings.TrimSpace(v.Text())
}

// Find returns the index of the entity with an id.
func (d *Document) Find(id string) (int, bool) {
	i, ok := d.byID[id]
	return i, ok
}

// String is how messages speak of the entity.
func (e *Entity) String() string {
	switch {
	case e.Name != "":
		return strconv.Quote(shorten(e.Name))
	case e.ID != "":
		return "entity " + shorten(e.ID)
	}
	return "the entity at line " + strconv.Itoa(e.Node.Source().Line)
}

func shorten(s string) string {
	if letters := []rune(s); len(letters) > 40 {
		return string(letters[:40]) + "…"
	}
	return s
}
