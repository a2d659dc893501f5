// Package blueprint turns a document into entities. Compiling finds every mistake
// and leaves the world alone, so that spawning cannot fail halfway.
package blueprint

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// These limit the components without a Go type, which take much more memory.
const (
	MaxUndefined   = 1000
	MaxPlainValues = 10_000_000
)

// A Blueprint is a document's entities with their components built, ready to be copied.
type Blueprint struct {
	doc   *document.Document
	world *core.World
	// builtins is the path of the package that declares the built-in components.
	builtins  string
	parts     [][]part // by entity
	relations []relation
	stocks    map[*storage.Type]*stock
	// undefined holds stand-ins for the components that the world lacks, until the first spawn.
	undefined *storage.Registry
	notices   notices

	decoder     jsonfile.Decoder
	plainValues int
}

// Document returns the document that b was compiled from.
func (b *Blueprint) Document() *document.Document { return b.doc }

// Compile prepares a final document for a world. invisible is the tag for "visible": false,
// and the components of its package are the built-ins.
func Compile(doc *document.Document, world *core.World, invisible *storage.Type) (*Blueprint, error) {
	b := &Blueprint{
		doc: doc, world: world, builtins: invisible.Type.PkgPath(), parts: make([][]part, len(doc.Entities)),
		stocks: map[*storage.Type]*stock{}, undefined: storage.NewRegistry(),
	}
	b.notices.addRemarks(doc)
	sets := sets{}
	for i := range doc.Entities {
		e := &doc.Entities[i]
		b.parts[i] = make([]part, 0, len(e.Components)+1)
		for j := range e.Components {
			if err := b.compile(i, &e.Components[j]); err != nil {
				return nil, err
			}
		}
		if e.Name != "" && b.find(i, world.NameType()) == nil {
			*(*core.Name)(b.add(i, world.NameType())) = core.Name{Value: e.Name}
		}
		if e.Hidden && b.find(i, invisible) == nil {
			b.add(i, invisible)
		}
		sets.add(b.parts[i])
		if len(sets) > MaxSets {
			return nil, doc.Top.Errorf("with %s, the file has more than the limit of %d sets of components. Split it", e, MaxSets)
		}
	}
	return b, b.compileRelations()
}

func (b *Blueprint) compile(i int, component *document.Component) error {
	t, err := b.typeNamed(component.Type)
	switch {
	case err != nil:
		return err
	case t == b.world.ParentType() || t == b.world.ChildrenType():
		return component.Type.Errorf(`%s is not listed among the components. Give the entity %q instead`, t, strings.ToLower(t.Name))
	case t.Managed != "":
		b.notices.ignored.add(t.Name, "", component.Type)
		return nil
	case b.find(i, t) != nil:
		return component.Type.Errorf("%s has two of %.40s. An entity has each component once: remove one", &b.doc.Entities[i], t)
	}
	links := linker{doc: b.doc}
	if err := b.build(b.add(i, t), t, component, &links, &b.doc.Entities[i]); err != nil {
		return err
	}
	if links.used {
		b.find(i, t).linked = component
	}
	return nil
}

func (b *Blueprint) typeNamed(name jsonfile.Node) (*storage.Type, error) {
	written := strings.TrimSpace(name.Text())
	if t := b.undefined.Exact(storage.Component, written); t != nil {
		return t, nil
	}
	if t := b.world.Types().Named(storage.Component, written); t != nil {
		return t, nil
	}
	if t := b.world.Types().Named(storage.Relation, written); t != nil {
		return nil, name.Errorf(`%.40s is a relation, not a component. List its links under "relations"`, t)
	}
	if len(b.undefined.All) == MaxUndefined {
		return nil, name.Errorf("the file has more than the limit of %d kinds of component that are not defined", MaxUndefined)
	}
	b.notices.undefined.add(written, "", name)
	return definePlain(b.undefined, written), nil
}

// definePlain returns the component of that name, which takes any data if it is new.
func definePlain(types *storage.Registry, name string) *storage.Type {
	t, err := types.Define(storage.Component, name, value.OfObject(nil, nil))
	if err != nil {
		return types.Exact(storage.Component, name)
	}
	t.Open = true
	return t
}
