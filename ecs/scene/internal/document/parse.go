package document

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// parse reads one file of either kind, and follows no reference.
func parse(fileName string, data []byte) (*Document, error) {
	top, err := jsonfile.Open(fileName, data)
	if err != nil {
		return nil, err
	}
	d := &Document{Top: top, byID: map[string]int{}}
	var version, entities, overrides, relations, folders, textures jsonfile.Node
	forEditor := []field{{"folders", &folders, anything}, {"textureMetadata", &textures, anything}}
	err = d.read(top, "a scene or prefab", []field{
		{"version", &version, scalar}, {"entities", &entities, anything},
		{"rootEntityId", &d.rootID, anything}, {"freeIds", &d.Free, anything},
		{"basePrefab", &d.base, text}, {"overrides", &overrides, list}, {"relations", &relations, list},
		forEditor[0], forEditor[1], unused("name"), unused("generator"),
	})
	if err != nil {
		return nil, err
	}
	// The version comes first, because it explains whatever else is strange.
	if err := checkVersion(version, d.rootID.Exists() || strings.EqualFold(path.Ext(fileName), ".esprefab")); err != nil {
		return nil, err
	}
	if d.Editor, err = editorFields(forEditor...); err != nil {
		return nil, err
	}
	if d.overrides, err = d.readOverrides(overrides); err != nil {
		return nil, err
	}
	if !d.isVariant() {
		d.warnOfUnused(overrides, "overrides", "basePrefab")
	}
	if err := d.readRelations(relations); err != nil {
		return nil, err
	}
	if d.isVariant() && !entities.Exists() {
		return d, nil
	}
	return d, d.readEntities(entities)
}

func checkVersion(version jsonfile.Node, prefab bool) error {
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

func (d *Document) readEntities(entities jsonfile.Node) error {
	if !entities.Exists() {
		return d.Top.Errorf(`"entities" is missing. A scene or prefab needs that list, even if it is empty`)
	}
	if entities.Kind() != value.List {
		return entities.Errorf(`"entities" must be a list, not %s`, entities.Kind())
	}
	// Counting first lets the list be made once. If it grew, a large scene would take much more memory.
	count := 0
	for item := range entities.Items() {
		count++
		if count > MaxEntities {
			return item.Errorf("the file has more than the limit of %d entities. Split it", MaxEntities)
		}
	}
	d.Entities = make([]Entity, 0, count)
	for item := range entities.Items() {
		e, id, err := d.readEntity(item, "parent")
		if err != nil {
			return err
		}
		if _, err := d.add(e, id); err != nil {
			return err
		}
	}
	return nil
}

// readEntity also returns the place of the entity's id.
func (d *Document) readEntity(node jsonfile.Node, parentField string) (e Entity, id jsonfile.Node, err error) {
	e.Node = node
	var name, visible, components, nested, folder, metadata jsonfile.Node
	var placed instanceFields
	forEditor := []field{{"folder", &folder, anything}, {"metadata", &metadata, anything}}
	err = d.read(node, "an entity", []field{
		{"id", &id, scalar}, {"prefabEntityId", &id, scalar}, {"name", &name, text},
		{parentField, &e.parent, scalar}, {"children", &e.children, list},
		{"visible", &visible, boolean}, {"components", &components, list},
		{"prefab", &placed.path, text}, {"overrides", &placed.overrides, list},
		{"added", &placed.added, list}, {"removed", &placed.removed, list},
		{"nestedPrefab", &nested, anything},
		forEditor[0], forEditor[1],
	})
	if err != nil {
		return e, id, err
	}
	if e.Editor, err = editorFields(forEditor...); err != nil {
		return e, id, err
	}
	if !id.Exists() {
		id = node
	}
	e.ID, e.Name = ID(id.Scalar()), name.Text()
	e.Hidden = visible.Kind() == value.Bool && !visible.Scalar().Bool()
	for item := range components.Items() {
		c, err := d.readComponent(item)
		if err != nil {
			return e, id, err
		}
		if len(e.Components) == MaxComponents {
			return e, id, item.Errorf("%s has more than the limit of %d components. Split it", &e, MaxComponents)
		}
		e.Components = append(e.Components, c)
	}
	e.instance, err = d.readInstance(placed, nested)
	return e, id, err
}

func (d *Document) readComponent(node jsonfile.Node) (c Component, err error) {
	if err := d.read(node, "a component", []field{{"type", &c.Type, text}, {"data", &c.Node, anything}}); err != nil {
		return c, err
	}
	if strings.TrimSpace(c.Type.Text()) == "" {
		return c, node.Errorf(`this component has no "type". Write it as {"type": "Transform", "data": {}}`)
	}
	return c, nil
}
