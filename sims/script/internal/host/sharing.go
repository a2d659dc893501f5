package host

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// sharing finds an object that a script has sent or inserted twice and then changed,
// so that two events, or two entities, change together. The engine keeps the script's
// objects themselves, which is fast, and harmless until one is shared.
//
// Comparing costs time, so it watches only a sample: a few small objects of each type.
type sharing struct {
	*common

	samples map[*definition]*sample
	// suspects are the objects that have been used twice, and have not changed since.
	suspects []*usedObject
}

// A sample holds the objects that have lately been sent as one event, or inserted in one component.
type sample struct {
	objects map[*goja.Object]*usedObject
	// taken counts the objects that were added to the sample in the frame whose number is frame.
	taken, frame int
	// wasted counts the objects that were too large, or not shared after all.
	wasted int
}

type usedObject struct {
	definition *definition
	object     *goja.Object
	field      string
	// before is its value at its first use, and frame is when that was.
	before value.Value
	frame  int
	// again is the call stack of its second use, or nil.
	again []goja.StackFrame
}

const (
	maxTakenInFrame = 16
	maxSampled      = 256
	maxSuspects     = 16
	// After maxWasted, a type is no longer watched.
	maxWasted = 8
)

// use is told of each event, and of each object that becomes a field of a component without being copied.
func (sh *sharing) use(d *definition, field string, v goja.Value) {
	object, s := mirror.Bare(v), sh.sampleOf(d)
	if object == nil || s.wasted >= maxWasted {
		return
	}
	if frame := sh.frame(); frame != s.frame {
		s.frame, s.taken = frame, 0
		// An event may reuse its object from frame to frame.
		if d.kind == anEvent || len(s.objects) > maxSampled {
			clear(s.objects)
		}
	}
	switch used := s.objects[object]; {
	case used != nil && used.again == nil && len(sh.suspects) < maxSuspects:
		used.again, d.fetchedIn = sh.js.stack(), sh.turn.number
		sh.suspects = append(sh.suspects, used)
	case used == nil && s.taken < maxTakenInFrame:
		s.taken++
		before := sh.js.mirror.Export(v, value.Value{})
		if isSmall(before, new(int)) {
			s.objects[object] = &usedObject{definition: d, object: object, field: field, before: before, frame: s.frame}
		} else {
			s.wasted++
		}
	}
}

func (sh *sharing) frame() int { return ecs.Resource[ecs.Time](sh.world).FrameCount }

func (sh *sharing) sampleOf(d *definition) *sample {
	if sh.samples[d] == nil {
		sh.samples[d] = &sample{objects: map[*goja.Object]*usedObject{}}
	}
	return sh.samples[d]
}

// check is called after each turn. It compares the suspects that the turn could reach.
func (sh *sharing) check() {
	sh.suspects = slices.DeleteFunc(sh.suspects, func(used *usedObject) bool {
		d := used.definition
		if d.kind == anEvent && sh.frame() > used.frame+1 {
			return true // its events are gone
		}
		if d.fetchedIn != sh.turn.number || sh.js.mirror.Export(used.object, used.before).Equal(used.before) {
			return false
		}
		sh.report(used)
		return true
	})
}

func (sh *sharing) report(used *usedObject) {
	d, key := used.definition, warning{code: trace.SharedObject, definition: used.definition}
	text := fmt.Sprintf("one object is sent twice as %s and is changed, so both events change. Send a new object each time, as in send({ ...data })", d.name)
	switch s := sh.sampleOf(d); {
	case sh.warnings.warned[key]:
		return
	case d.kind == anEvent:
	case sh.countHolders(used) < 2:
		s.wasted++ // it has only moved from one entity to another
		return
	default:
		text = fmt.Sprintf("one object is inserted twice as the field %s of %s and is changed, so both entities change. "+
			"Give each its own, as in structuredClone(data)", used.field, d.name)
	}
	sh.warnings.warned[key] = true
	*sh.sampleOf(d) = sample{wasted: maxWasted}
	sh.warnings.slip(trace.SharedObject, sh.js.program.Locate(used.again), text)
}

// countHolders counts the entities whose component has the object in it.
func (sh *sharing) countHolders(used *usedObject) (count int) {
	d := used.definition
	for _, table := range inspect.View(sh.world).Tables() {
		if !slices.Contains(table.Components, d.name) {
			continue
		}
		for _, e := range table.Entities {
			if l, ok := sh.engine.Cell(e, d.typ).Live.(*live); ok && slices.Contains(l.given, used.object) {
				count++
			}
		}
	}
	return count
}
