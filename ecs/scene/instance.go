package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A prefab is one file of a library, or the reason why it cannot be read.
type prefab struct {
	name string
	doc  *document.Document
	err  error
	// plan is kept from the first instance on. It is not made earlier, since the sim may still define components.
	plan *blueprint.Blueprint
	// noticed is set once the file's notices have been given.
	noticed bool
}

// A numberedOverride has its value as plain data, and knows its place among those of one call, for messages.
type numberedOverride struct {
	Override
	data   value.Value
	number int
}

func numbered(o Override, number int) (numberedOverride, error) {
	o.PrefabEntityID, o.Component = strings.TrimSpace(o.PrefabEntityID), strings.TrimSpace(o.Component)
	if data, fromScript := o.Value.(value.Value); fromScript {
		return numberedOverride{o, data, number}, nil
	}
	var data value.Value
	text, err := json.Marshal(o.Value)
	if err == nil {
		err = json.Unmarshal(text, &data)
	}
	return numberedOverride{o, data, number}, err
}

func (p *prefab) instantiate(w *core.World, overrides []Override) (ecs.Entity, []ecs.Entity, error) {
	doc, writes, err := p.restructure(overrides)
	if err != nil {
		return 0, nil, err
	}
	plan := p.plan
	if plan == nil || doc != p.doc {
		if plan, err = compile(doc, w); err != nil {
			return 0, nil, err
		}
	}
	root := plan.Document().Root
	if root == document.Omitted {
		return 0, nil, fmt.Errorf("%s: a visibility override switches its root off, so there is nothing to spawn", p.name)
	}
	patches := make([]blueprint.Patch, len(writes))
	for i, o := range writes {
		if patches[i], err = patch(plan, o); err != nil {
			return 0, nil, p.overrideError(o.number, err)
		}
	}
	if p.noticed {
		plan.Silence()
	}
	spawned, err := plan.Instantiate(patches)
	if err != nil {
		return 0, nil, err
	}
	p.noticed = true
	if doc == p.doc {
		p.plan = plan
	}
	return spawned[root], spawned, nil
}

// restructure applies the overrides that do more than write values to a copy of the
// document, and returns the writes that remain. Values stay out of the document,
// because an entity in such a value is a real one, and not an id in the file.
func (p *prefab) restructure(overrides []Override) (doc *document.Document, writes []numberedOverride, err error) {
	doc = p.doc
	for i, given := range overrides {
		o, err := numbered(given, i+1)
		if err != nil {
			return nil, nil, p.overrideError(i+1, err)
		}
		if o.Type == "" || o.Type == document.SetProperty {
			writes = append(writes, o)
			continue
		}
		if doc == p.doc {
			doc = doc.Clone()
		}
		if writes, err = p.applyTo(doc, o, writes); err != nil {
			return nil, nil, p.overrideError(i+1, err)
		}
	}
	return doc, writes, nil
}

// applyTo gives doc one override, and returns the writes as they are after it.
func (p *prefab) applyTo(doc *document.Document, o numberedOverride, writes []numberedOverride) ([]numberedOverride, error) {
	target, err := doc.Target(o.PrefabEntityID)
	if err != nil {
		return nil, err
	}
	change := document.Override{Type: o.Type, Target: o.PrefabEntityID, Component: jsonfile.Of(p.name, value.OfText(o.Component))}
	switch o.Type {
	case document.AddComponent, document.ReplaceComponent, document.RemoveComponent:
		if o.Type == document.AddComponent && doc.Entities[target].Index(o.Component) >= 0 {
			return writes, nil
		}
		writes = slices.DeleteFunc(writes, func(earlier numberedOverride) bool {
			same, err := doc.Target(earlier.PrefabEntityID)
			return err == nil && same == target && strings.EqualFold(earlier.Component, o.Component)
		})
		if o.Type != document.RemoveComponent {
			o.Property = ""
			writes = append(writes, o)
		}
	case document.SetMetadata, document.RemoveMetadata: // An instance that a sim spawns has no metadata.
		return writes, nil
	default:
		change.Value = jsonfile.Of(p.name, o.data)
	}
	return writes, doc.Apply(change)
}

func patch(plan *blueprint.Blueprint, o numberedOverride) (blueprint.Patch, error) {
	target, err := plan.Document().Target(o.PrefabEntityID)
	if err != nil || target == document.Omitted {
		return blueprint.Patch{}, err
	}
	return plan.Patch(target, o.Component, o.Property, o.data)
}

func (p *prefab) overrideError(number int, err error) error {
	return errors.New(english.Safe(fmt.Sprintf("%s: override %d: %v", p.name, number, err)))
}
