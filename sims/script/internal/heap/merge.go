package heap

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// Each place that the modules have filled has three values: what the old source put there (was),
// what the run has left there (now), and what the new source puts there (fresh). If the run has
// changed it, it is state and is carried. Otherwise it is a setting, and the new source decides.

var errNoPlace = errors.New("values that the run has changed, for which the new code has no place")

// Merge returns what a place is to hold in the new runtime.
func (c *Carrier) Merge(place string, was, now, fresh goja.Value) goja.Value {
	switch before, after := typeOf(was), typeOf(fresh); {
	case !c.isChanged(was, now):
		return fresh
	case before != after && before != "" && after != "":
		c.misfits = append(c.misfits, fmt.Sprintf("what was %s in %s is now %s, so it starts again", before, place, after))
		return fresh
	}
	return c.Carry(place, now)
}

func (c *Carrier) isChanged(was, now goja.Value) bool {
	return !Same(was, now) || c.changed[asObject(now)]
}

// typeOf returns "" for null and undefined, which stand for any type.
func typeOf(v goja.Value) string {
	switch object := asObject(v); {
	case v == nil || goja.IsUndefined(v) || goja.IsNull(v):
		return ""
	case object != nil:
		return "an object"
	case goja.IsNumber(v):
		return "a number"
	case goja.IsString(v):
		return "text"
	}
	return "another kind of value"
}

// mergeInto gives a twin what the run has changed in the old object. The fields of an object count
// one by one. An array, a Map and the like count whole, since their items have no names.
func (c *Carrier) mergeInto(fresh, was *loaded) {
	now, place := c.now[was.object], was.place
	changed := !was.equal(now)
	now.eachValue(func(v goja.Value) { changed = changed || c.changed[asObject(v)] })
	switch {
	case !changed:
		return
	case fresh.obstacle != nil:
		c.refuse(place, fresh.obstacle)
		return
	case was.kind == peek.Proxy:
		c.refuse(place, errNoPlace)
		return
	case was.kind == peek.Array || was.kind == peek.SparseArray:
		c.write(place, c.translate(place, now, fresh.object))
		return
	}
	merged := *fresh.record
	merged.extensible = fresh.extensible && (now.extensible || !was.extensible)
	merged.properties = c.mergeProperties(place, was.record, now, fresh.record)
	if was.prototype != now.prototype {
		merged.prototype = c.carryPrototype(place, now.prototype)
	}
	if was.kind == peek.Function {
		merged.items = slices.Clone(fresh.items)
		for i, name := range fresh.captured {
			merged.items[i] = c.Merge(place, was.capture(name), now.capture(name), fresh.items[i])
		}
	} else if !slices.EqualFunc(was.items, now.items, func(a, b goja.Value) bool { return !c.isChanged(a, b) }) || !slices.Equal(was.bytes, now.bytes) {
		merged.items, merged.bytes = c.carryAll(place, now.items), now.bytes
	}
	c.write(place, &merged)
}

// mergeProperties keeps the order that the run has left, and adds what only the new source has.
func (c *Carrier) mergeProperties(place string, was, now, fresh *record) (merged []property) {
	original, offered := was.propertiesByKey(), fresh.propertiesByKey()
	for _, p := range now.properties {
		before, existed := original[p.key]
		after, exists := offered[c.key(p.key)]
		delete(offered, c.key(p.key))
		switch {
		case existed && p.equal(before) && !c.changed[asObject(p.value)]:
			if exists {
				merged = append(merged, after)
			}
		case existed && exists && p.flags == before.flags && p.value != nil && before.value != nil && after.value != nil:
			after.value = c.Merge(place, before.value, p.value, after.value)
			merged = append(merged, after)
		default:
			merged = append(merged, c.carryProperty(place, p))
		}
	}
	for _, p := range was.properties {
		delete(offered, c.key(p.key)) // if it is still there, the run has deleted it
	}
	for _, p := range fresh.properties {
		if _, isNew := offered[p.key]; isNew {
			merged = append(merged, p)
		}
	}
	return merged
}
