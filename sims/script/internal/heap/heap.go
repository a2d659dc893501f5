// Package heap saves the objects of a running script, and later puts them back as they were.
//
// An [Image] is not a copy of the objects. It notes what each object held, and a restore
// writes that back into the very same object. So classes, cycles and shared references
// need no care, and the engine's cells and the script's closures go on pointing to the right things.
//
// Saving runs none of the script's code. It fails on any object whose state it cannot
// read in full, such as a generator, so an image is either complete or absent.
//
// A [Carrier] takes the same objects into another runtime, for a reload that keeps the world.
package heap

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A Heap makes the images of one runtime.
type Heap struct {
	vm       *goja.Runtime
	builtins builtins
	programs []*bundle.Instance
	saveHost HostSaver

	// latest has the record of each object in the latest image. An unchanged object
	// keeps its record, which images then share.
	latest map[*goja.Object]*record
	// scratch receives each object's state before that is compared with its record.
	scratch record
}

// A HostSaver saves an object that Go implements. It returns the values that the object
// holds and a function that restores it, or nil if it never changes. The error names an
// object that cannot be saved, as in "a query's iterator".
type HostSaver func(*goja.Object) (holds []goja.Value, restore func(), err error)

// New returns the heap of a runtime in which no script has run yet.
func New(vm *goja.Runtime, saveHost HostSaver) *Heap {
	return &Heap{vm: vm, builtins: findBuiltins(vm), saveHost: saveHost}
}

// Include lets the heap reach into the closures of a program.
func (h *Heap) Include(program *bundle.Instance) { h.programs = append(h.programs, program) }

// A Saver collects one image.
type Saver struct {
	heap    *Heap
	image   *Image
	records map[*goja.Object]*record
	pending []*goja.Object
}

// Begin starts an image. No script may be running until it is finished.
func (h *Heap) Begin() *Saver {
	return &Saver{heap: h, image: &Image{heap: h}, records: make(map[*goja.Object]*record, len(h.latest))}
}

// Add saves every object that can be reached from root. The error is a phrase that names
// what cannot be saved, as in "a generator". After one, the image is of no use.
func (s *Saver) Add(root goja.Value) error {
	s.reach(root)
	for len(s.pending) > 0 {
		object := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		saved, err := s.heap.save(object)
		if err != nil {
			return err
		}
		s.records[object] = saved
		s.image.records = append(s.image.records, saved)
		saved.eachValue(s.reach)
	}
	return nil
}

func (s *Saver) reach(v goja.Value) {
	if object, ok := v.(*goja.Object); ok && object != nil {
		if _, reached := s.records[object]; !reached {
			s.records[object] = nil
			s.pending = append(s.pending, object)
		}
	}
}

// Finish returns the image.
func (s *Saver) Finish() *Image {
	s.heap.latest = s.records
	return s.image
}

// save returns a record of the object as it is now.
func (h *Heap) save(object *goja.Object) (*record, error) {
	earlier := h.latest[object]
	if err := h.read(object, earlier, &h.scratch); err != nil {
		return nil, err
	}
	if earlier != nil && earlier.equal(&h.scratch) {
		return earlier, nil
	}
	saved := h.scratch
	saved.properties, saved.items, saved.bytes = slices.Clone(saved.properties), slices.Clone(saved.items), slices.Clone(saved.bytes)
	return &saved, nil
}

// An Image holds the state of some objects at one moment.
type Image struct {
	heap    *Heap
	records []*record
}

// ErrIrreversible means that an object has changed in a way that JavaScript does not let anyone undo.
var ErrIrreversible = errors.New("the script has since frozen or sealed an object, which cannot be undone")

// Restore puts each object back as it was. After an error some are restored and some
// are not, so the runtime must not be used again.
func (i *Image) Restore() error {
	for _, saved := range i.records {
		if err := i.heap.write(saved); err != nil {
			return ErrIrreversible
		}
	}
	return nil
}

// Hold counts one more (1) or one fewer (-1) holder of the image, and returns the bytes
// that this takes or frees. A record that several images share is counted once.
func (i *Image) Hold(by int) int {
	bytes := pointerSize * len(i.records)
	for _, saved := range i.records {
		saved.holders += by
		if by > 0 && saved.holders == 1 || by < 0 && saved.holders == 0 {
			bytes += saved.size()
		}
	}
	return by * bytes
}

// builtins are the functions with which objects are read and written. They are looked
// up before the script runs, since it may replace them.
type builtins struct {
	ownKeys, describe, sourceOf goja.Callable
	preventExtensions           goja.Callable
	getTime, setTime            goja.Callable
	typedBuffer, viewBuffer     goja.Callable
	collections                 peek.Collections
}

func findBuiltins(vm *goja.Runtime) builtins {
	global := func(name string) *goja.Object { return vm.Get(name).ToObject(vm) }
	prototype := func(name string) *goja.Object { return global(name).Get("prototype").ToObject(vm) }
	method := func(of *goja.Object, name string) goja.Callable {
		function, _ := goja.AssertFunction(of.Get(name))
		return function
	}
	describe := method(global("Reflect"), "getOwnPropertyDescriptor")
	bufferGetter := func(of *goja.Object) goja.Callable {
		descriptor, _ := describe(goja.Undefined(), of, vm.ToValue("buffer"))
		return method(descriptor.ToObject(vm), "get")
	}
	dates := prototype("Date")
	return builtins{
		ownKeys: method(global("Reflect"), "ownKeys"), describe: describe, sourceOf: method(prototype("Function"), "toString"),
		getTime: method(dates, "getTime"), setTime: method(dates, "setTime"),
		typedBuffer: bufferGetter(prototype("Uint8Array").Prototype()), viewBuffer: bufferGetter(prototype("DataView")),
		preventExtensions: method(global("Reflect"), "preventExtensions"), collections: peek.NewCollections(vm),
	}
}
