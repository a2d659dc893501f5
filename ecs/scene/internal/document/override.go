package document

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// The types of override.
const (
	SetProperty      = "property"
	AddComponent     = "component_added"
	ReplaceComponent = "component_replaced"
	RemoveComponent  = "component_removed"
	SetName          = "name"
	SetVisibility    = "visibility"
	SetParent        = "parent"
	SetMetadata      = "metadata_set"
	RemoveMetadata   = "metadata_removed"
)

var overrideTypes = []string{
	SetProperty, AddComponent, ReplaceComponent, RemoveComponent, SetName, SetVisibility, SetParent, SetMetadata, RemoveMetadata,
}

// An Override changes one entity of an instance or a variant.
type Override struct {
	Type string
	// Target is the entity's id in the prefab, or empty for the root.
	Target    string
	Component jsonfile.Node
	Property  string
	// MetadataKey names what is set in, or removed from, the entity's metadata.
	MetadataKey string
	// Value is the new value, or a whole component's data.
	Value jsonfile.Node

	node jsonfile.Node
}

func (d *Document) readOverrides(items jsonfile.Node) (overrides []Override, _ error) {
	for item := range items.Items() {
		o := Override{node: item}
		var kind, target, property, whole, key jsonfile.Node
		err := d.read(item, "an override", []field{
			{"type", &kind, text}, {"prefabEntityId", &target, scalar}, {"componentType", &o.Component, text},
			{"propertyName", &property, text}, {"value", &o.Value, anything}, {"componentData", &whole, anything},
			{"metadataKey", &key, text},
		})
		if err != nil {
			return nil, err
		}
		if whole.Kind() != value.Null {
			c, err := d.readComponent(whole)
			if err != nil {
				return nil, err
			}
			o.Component, o.Value = c.Type, c.Node
		}
		o.Type = strings.ToLower(strings.TrimSpace(kind.Text()))
		o.Target, o.Property = ID(target.Scalar()), strings.TrimSpace(property.Text())
		o.MetadataKey = key.Text()
		overrides = append(overrides, o)
	}
	return overrides, nil
}

// applyOverrides passes over those that do not fit, with a warning. A prefab often
// changes after its instances were placed, and the scene must still open.
func (d *Document) applyOverrides(overrides []Override, g group) {
	for _, o := range overrides {
		if err := d.apply(o, g); err != nil {
			d.warn(o.node, "this override is left out, because %v", err)
		}
	}
}

// Clone returns a copy of a prefab that can be given overrides.
func (d *Document) Clone() *Document {
	clone := new(*d)
	clone.Entities = slices.Clone(d.Entities)
	for i := range clone.Entities {
		clone.Entities[i].Components = slices.Clone(d.Entities[i].Components)
	}
	return clone
}

// Apply gives a prefab an override.
func (d *Document) Apply(o Override) error { return d.apply(o, group{root: d.Root}) }

// Target returns the index of the entity that an override's id means in a prefab.
func (d *Document) Target(id string) (int, error) { return d.member(group{root: d.Root}, id) }

func (d *Document) member(g group, id string) (int, error) {
	if id == "" {
		return g.root, nil
	}
	if i, ok := d.byID[g.prefix+id]; ok {
		return i, nil
	}
	// The search for a suggestion is slow, and only a few warnings are ever shown.
	var ids []string
	if len(d.Warnings) < maxRemarks {
		for _, full := range slices.Sorted(maps.Keys(d.byID)) {
			if inner, ok := strings.CutPrefix(full, g.prefix); ok {
				ids = append(ids, inner)
			}
		}
	}
	return 0, fmt.Errorf("no entity has the prefabEntityId %.40q.%s", id, english.Suggest(id, ids))
}

func (d *Document) apply(o Override, g group) error {
	target, err := d.member(g, o.Target)
	if err != nil {
		return err
	}
	e := &d.Entities[target]
	switch o.Type {
	case SetProperty, AddComponent, ReplaceComponent, RemoveComponent:
		return e.overrideComponent(o, g.scope)
	case SetName:
		if o.Value.Kind() != value.Text {
			return fmt.Errorf("a name must be text, not %s", o.Value.Kind())
		}
		e.remove("Name")
		e.Name = o.Value.Text()
	case SetVisibility:
		if o.Value.Kind() != value.Bool {
			return fmt.Errorf("the visibility must be true or false, not %s", o.Value.Kind())
		}
		e.Hidden, e.switchedOff = false, !o.Value.Scalar().Bool()
	case SetParent:
		return d.overrideParent(target, ID(o.Value.Scalar()), g)
	case SetMetadata, RemoveMetadata:
		return e.overrideMetadata(o)
	default:
		return fmt.Errorf("there is no override of the type %.40q.%s", o.Type, english.Suggest(o.Type, overrideTypes))
	}
	return nil
}

func (d *Document) overrideParent(child int, parentID string, g group) error {
	if !g.inScene || child == g.root {
		return errors.New("only the entities below the root of a scene's instance can be given another parent")
	}
	parent, err := d.member(g, parentID)
	if err == nil {
		d.Links = append(d.Links, Link{child, parent})
	}
	return err
}

func (e *Entity) overrideComponent(o Override, scope *Scope) error {
	name, data := strings.TrimSpace(o.Component.Text()), Data{o.Value, scope}
	at := e.Index(name)
	switch {
	case name == "":
		return errors.New("it names no component")
	case o.Type == RemoveComponent:
		e.remove(name)
	case o.Type == ReplaceComponent, o.Type == AddComponent && at < 0:
		e.put(Component{Type: o.Component, Data: data})
	case o.Type == SetProperty && at < 0:
		return fmt.Errorf("%s has no component %.40q.%s", e, name, english.Suggest(name, e.componentNames()))
	case o.Type == SetProperty && o.Property == "":
		return errors.New(`it has no "propertyName"`)
	case o.Type == SetProperty:
		c := &e.Components[at]
		c.Properties = append(slices.Clip(c.Properties), Property{o.Property, data})
	}
	if len(e.Components) > MaxComponents {
		e.remove(name)
		return fmt.Errorf("%s would have more than the limit of %d components", e, MaxComponents)
	}
	return nil
}

// Index returns the place of a component among the entity's, or -1.
func (e *Entity) Index(name string) int { return english.Index(e.componentNames(), name) }

func (e *Entity) componentNames() []string {
	return english.Words(e.Components, func(c Component) string { return strings.TrimSpace(c.Type.Text()) })
}

// put adds a component, or replaces the one of its type.
func (e *Entity) put(c Component) {
	if at := e.Index(strings.TrimSpace(c.Type.Text())); at >= 0 {
		e.Components[at] = c
	} else {
		e.Components = append(e.Components, c)
	}
}

func (e *Entity) remove(name string) {
	if at := e.Index(name); at >= 0 {
		e.Components = slices.Delete(e.Components, at, at+1)
	}
}
