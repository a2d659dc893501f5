package heap

import (
	"errors"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// write gives an object the state in its record.
func (h *Heap) write(saved *record) error {
	if saved.kind == peek.Dynamic {
		if saved.restoreHost != nil {
			saved.restoreHost()
		}
		return nil
	}
	now := &h.scratch
	if err := h.read(saved.object, saved, now); err != nil {
		return err
	}
	if saved.equal(now) {
		return nil
	}
	if now.extensible != saved.extensible {
		return ErrIrreversible
	}
	if err := saved.object.SetPrototype(saved.prototype); err != nil {
		return err
	}
	if saved.kind == peek.Array || saved.kind == peek.SparseArray {
		return h.writeArray(saved, now)
	}
	return errors.Join(writeProperties(saved, now), h.writeItems(saved, now))
}

// writeProperties also restores their order: from the first key that is out of place,
// all are deleted and defined again.
func writeProperties(saved, now *record) error {
	inPlace := 0
	for inPlace < min(len(saved.properties), len(now.properties)) && saved.properties[inPlace].key == now.properties[inPlace].key {
		inPlace++
	}
	// Deleting from the end spares goja a move of the other names.
	for _, p := range slices.Backward(now.properties[inPlace:]) {
		if err := p.deleteFrom(saved.object); err != nil {
			return err
		}
	}
	for i, p := range saved.properties {
		if i < inPlace && p.equal(now.properties[i]) {
			continue
		}
		if err := p.defineOn(saved.object); err != nil {
			return err
		}
	}
	return nil
}

func (p property) deleteFrom(object *goja.Object) error {
	if p.symbol != nil {
		return object.DeleteSymbol(p.symbol)
	}
	return object.Delete(p.name)
}

func (p property) defineOn(object *goja.Object) error {
	writable, configurable, enumerable := goja.ToFlag(p.flags.Writable), goja.ToFlag(p.flags.Configurable), goja.ToFlag(p.flags.Enumerable)
	switch a := p.accessors; {
	case a != nil && p.symbol != nil:
		return object.DefineAccessorPropertySymbol(p.symbol, a.getter, a.setter, configurable, enumerable)
	case a != nil:
		return object.DefineAccessorProperty(p.name, a.getter, a.setter, configurable, enumerable)
	case p.symbol != nil:
		return object.DefineDataPropertySymbol(p.symbol, p.value, writable, configurable, enumerable)
	}
	return object.DefineDataProperty(p.name, p.value, writable, configurable, enumerable)
}

// writeArray handles elements that are among the items in one record and among the
// properties in the other, as they are once an array has become sparse.
func (h *Heap) writeArray(saved, now *record) error {
	array := saved.object
	if len(now.items) > len(saved.items) {
		if err := array.Set("length", len(saved.items)); err != nil {
			return err
		}
	}
	if err := writeProperties(saved, now); err != nil {
		return err
	}
	for i, item := range saved.items {
		if i < len(now.items) && Same(item, now.items[i]) {
			continue
		}
		element := property{key: key{name: strconv.Itoa(i)}, flags: plain, value: item}
		write := element.defineOn
		if item == nil {
			write = element.deleteFrom
		}
		if err := write(array); err != nil {
			return err
		}
	}
	return array.Set("length", saved.length)
}

// writeItems restores what an object holds besides its properties.
func (h *Heap) writeItems(saved, now *record) (err error) {
	if saved.kind == peek.ArrayBuffer && len(saved.bytes) == len(now.bytes) {
		copy(now.bytes, saved.bytes)
		return nil
	}
	if saved.kind != peek.ArrayBuffer && sameValues(saved.items, now.items) {
		return nil
	}
	switch saved.kind {
	case peek.Map, peek.Set:
		var entries []peek.Entry
		for pair := range slices.Chunk(saved.items, 2) {
			entries = append(entries, peek.Entry{Key: pair[0], Value: pair[1]})
		}
		h.builtins.collections.Fill(saved.object, entries)
		return nil
	case peek.Date:
		_, err = h.builtins.setTime(saved.object, saved.items[0])
		return err
	case peek.Function:
		next := 0
		return saved.closure.program.VisitCaptured(saved.object, saved.closure.function, func(string, goja.Value) goja.Value {
			next++
			return saved.items[next-1]
		})
	}
	return ErrIrreversible
}
