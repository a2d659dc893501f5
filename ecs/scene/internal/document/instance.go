package document

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An instance is an entity that stands for a prefab: "prefab" in a scene, or
// "nestedPrefab" in another prefab.
type instance struct {
	path      jsonfile.Node
	nested    bool
	overrides []Override
	added     []Entity
	removed   jsonfile.Node
}

type instanceFields struct{ path, overrides, added, removed jsonfile.Node }

// readInstance returns nil for an ordinary entity.
func (d *Document) readInstance(fields instanceFields, nested jsonfile.Node) (_ *instance, err error) {
	isNested := nested.Kind() != value.Null
	if isNested {
		fields = instanceFields{}
		err := d.read(nested, `"nestedPrefab"`, []field{{"prefabPath", &fields.path, text}, {"overrides", &fields.overrides, list}})
		if err != nil {
			return nil, err
		}
		if fields.path.Text() == "" {
			return nil, nested.Errorf(`"prefabPath" is missing. Write it as {"prefabPath": "prefabs/Coin.esprefab"}`)
		}
	}
	if fields.path.Text() == "" {
		d.warnOfUnused(fields.overrides, "overrides", "prefab")
		d.warnOfUnused(fields.added, "added", "prefab")
		d.warnOfUnused(fields.removed, "removed", "prefab")
		return nil, nil
	}
	in := &instance{path: fields.path, nested: isNested, removed: fields.removed}
	for item := range fields.added.Items() {
		e, _, err := d.readEntity(item, "parentId")
		if err != nil {
			return nil, err
		}
		if e.instance != nil {
			return nil, item.Errorf(`an added entity cannot be an instance itself. Move it to "entities", and give it a "parent"`)
		}
		in.added = append(in.added, e)
	}
	in.overrides, err = d.readOverrides(fields.overrides)
	return in, err
}

// warnOfUnused warns of a list of changes to a prefab, where no prefab is named. An empty list needs no warning.
func (d *Document) warnOfUnused(items jsonfile.Node, name, missing string) {
	for range items.Items() {
		d.warn(items, "%q is ignored, because there is no %q beside it to name the prefab that it changes", name, missing)
		return
	}
}

// A group is the entities that one list of overrides can address.
type group struct {
	prefix string
	root   int
	// scope says what the ids in the overrides mean.
	scope *Scope
	// inScene is set for a scene's instance, whose entities can be given other parents.
	inScene bool
}

// expandInstances returns d with each prefab's entities in the place of its instance.
func (r *Reader) expandInstances(d *Document) (*Document, error) {
	out := new(*d)
	out.Entities, out.Links, out.Relations, out.byID = nil, nil, nil, map[string]int{}
	moved := make([]int, len(d.Entities))
	for i, e := range d.Entities {
		var err error
		if e.instance == nil {
			moved[i], err = out.add(e, e.Node)
		} else {
			moved[i], err = r.expandInstance(out, e)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, link := range d.Links {
		out.Links = append(out.Links, Link{moved[link.Child], moved[link.Parent]})
	}
	out.Root, out.Relations = moved[d.Root], append(out.Relations, d.Relations...)
	return out, nil
}

// expandInstance adds the entities that e stands for to d, and returns the index of their root.
func (r *Reader) expandInstance(d *Document, e Entity) (int, error) {
	in := e.instance
	name, err := r.files.Find(in.path.Text(), in.path.File())
	if err != nil {
		d.warn(in.path, "%s is left empty, because %v", &e, err)
		return d.add(e, e.Node)
	}
	if err := r.canOpen(name, in.path); err != nil {
		return 0, err
	}
	prefab, err := r.Prefab(name)
	if err != nil {
		return 0, err
	}
	g, err := d.copyPrefab(prefab, e)
	if err != nil {
		return 0, err
	}
	d.overrideRoot(g.root, e)
	if err := d.addToInstance(in.added, g); err != nil {
		return 0, err
	}
	d.applyOverrides(in.overrides, g)
	for id := range in.removed.Items() {
		if i, err := d.member(g, ID(id.Scalar())); err != nil {
			d.warn(id, "nothing is removed, because %v", err)
		} else {
			d.Entities[i].removed = true
		}
	}
	return g.root, nil
}

// copyPrefab adds a prefab's entities, with their ids behind that of the instance.
func (d *Document) copyPrefab(prefab *Document, instance Entity) (group, error) {
	first := len(d.Entities)
	prefix := cmp.Or(instance.ID, "#"+strconv.Itoa(first)) + "/"
	for i, e := range prefab.Entities {
		e.Components = componentsUnder(prefix, e.Components)
		if i == prefab.Root {
			e.ID, e.Node = instance.ID, instance.Node
		} else if e.ID != "" {
			e.ID = prefix + e.ID
		}
		if _, err := d.add(e, instance.Node); err != nil {
			return group{}, err
		}
	}
	// A root has two ids: that of its instance, and that in its prefab. So all of the prefab's ids are added too.
	for id, i := range prefab.byID {
		d.byID[prefix+id] = first + i
	}
	for _, link := range prefab.Links {
		d.Links = append(d.Links, Link{first + link.Child, first + link.Parent})
	}
	for _, r := range prefab.Relations {
		r.scope = r.scope.under(prefix)
		if err := d.addRelation(r, instance.Node); err != nil {
			return group{}, err
		}
	}
	d.Depth = max(d.Depth, prefab.Depth+1)
	d.takeRemarks(prefab)
	return group{prefix, first + prefab.Root, &Scope{prefix, &Scope{}}, !instance.instance.nested}, nil
}

func componentsUnder(prefix string, components []Component) []Component {
	components = slices.Clone(components)
	for i := range components {
		c := &components[i]
		c.Scope, c.Properties = c.Scope.under(prefix), slices.Clone(c.Properties)
		for j := range c.Properties {
			c.Properties[j].Scope = c.Properties[j].Scope.under(prefix)
		}
	}
	return components
}

// overrideRoot gives the prefab's root the name, visibility and components of the instance's
// own entity. A nested prefab takes none of those: it replaces that entity.
func (d *Document) overrideRoot(root int, instance Entity) {
	e := &d.Entities[root]
	e.Editor = withEditorFields(e.Editor, instance.Editor)
	if instance.instance.nested {
		if len(instance.Components) > 0 {
			d.warn(instance.Node, "the nested prefab replaces %s, so its components are left out. Give them as overrides", &instance)
		}
		return
	}
	e.Name, e.Hidden = cmp.Or(instance.Name, e.Name), e.Hidden || instance.Hidden
	for _, c := range instance.Components {
		e.put(c)
	}
}

// addToInstance adds the entities that only this instance has.
func (d *Document) addToInstance(added []Entity, g group) error {
	first := len(d.Entities)
	for _, e := range added {
		if e.ID != "" {
			e.ID = g.prefix + e.ID
		}
		for i := range e.Components {
			e.Components[i].Scope = g.scope
		}
		if _, err := d.add(e, e.Node); err != nil {
			return err
		}
	}
	for i, e := range added {
		parent, err := d.member(g, ID(e.parent.Scalar()))
		if err != nil {
			d.warn(e.parent, "%s is added to the root, because %v", &e, err)
			parent = g.root
		}
		d.Links = append(d.Links, Link{first + i, parent})
	}
	return nil
}
