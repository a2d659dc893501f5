package heap

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/peek"
)

// A Baseline holds a script's objects as they were when its modules had just run. It
// tells what the source has made from what the run has done since.
type Baseline struct {
	heap    *Heap
	objects map[*goja.Object]*loaded
	// inOrder keeps every walk over the objects the same from run to run.
	inOrder []*loaded
}

// A loaded object is one that the modules have made.
type loaded struct {
	*record
	// place names where it was first found, for a message.
	place string
	// obstacle is set if its state cannot be read. The record is then empty.
	obstacle error
}

// NewBaseline starts a baseline. The first image shares its records.
func (h *Heap) NewBaseline() *Baseline {
	h.latest = map[*goja.Object]*record{}
	return &Baseline{heap: h, objects: map[*goja.Object]*loaded{}}
}

// Add notes every object that can be reached from root.
func (b *Baseline) Add(place string, root goja.Value) {
	reach := func(v goja.Value) {
		if object := asObject(v); object != nil && b.objects[object] == nil {
			b.objects[object] = &loaded{record: &record{object: object, kind: peek.Into(object).Kind()}, place: place}
			b.inOrder = append(b.inOrder, b.objects[object])
		}
	}
	next := len(b.inOrder)
	for reach(root); next < len(b.inOrder); next++ {
		found := b.inOrder[next]
		if found.kind == peek.Dynamic { // what is in it is the host's business
			continue
		}
		saved, err := b.heap.save(found.object)
		if found.obstacle = err; err == nil {
			found.record, b.heap.latest[found.object] = saved, saved
			saved.eachValue(reach)
		}
	}
}

func asObject(v goja.Value) *goja.Object {
	object, _ := v.(*goja.Object)
	return object
}
