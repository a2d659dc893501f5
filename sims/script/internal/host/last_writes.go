package host

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/heap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// `why` runs the past again, back to the write that it looks for. A copy of a type's defaults is
// watched for writes anyway, so the host notes the latest frame in which each field was written
// for any entity. `why` then skips all later frames. BenchmarkRatioScriptPast measures the gain.

// lastWrites has the frame of the last write to each field of a type's defaults. Going back in
// time does not lower these frames, so one may be too late, but is never too early.
type lastWrites []int

// always is the frame of a field whose later writes may go unseen.
const always = math.MaxInt

func (st *store) frame() int { return inspect.View(st.world).Position().Frame }

// noteFieldWrite is told of a write of v to the field that a path such as "position.x" starts with.
func (l *live) noteFieldWrite(path string, v goja.Value) {
	name, _, _ := strings.Cut(path, ".")
	frame, d := l.store.frame(), l.definition
	if _, isObject := v.(*goja.Object); isObject {
		frame = always
	}
	if i := slices.Index(d.exported.Names(), name); i >= 0 {
		if d.lastWrites == nil {
			d.lastWrites = make(lastWrites, d.exported.Len())
		}
		d.lastWrites[i] = max(d.lastWrites[i], frame)
	}
}

// UnchangedSince can answer only for a number, a text or the like in a copy of the defaults, since only those are watched.
func (l *live) UnchangedSince(fields []string) (frame int, known bool) {
	if !l.isFresh || len(fields) == 0 {
		return 0, false
	}
	v, defaults := l.js, l.definition.exported
	for _, name := range fields {
		holder, _ := v.(*goja.Object)
		i := slices.Index(defaults.Names(), name)
		if i < 0 || strings.Contains(name, ".") || !heap.IsWatcher(holder) || mirror.Bare(holder).ClassName() == "Array" {
			return 0, false
		}
		v, defaults = l.store.js.mirror.Field(mirror.Bare(holder), name), defaults.Index(i)
	}
	frame = l.madeIn
	if writes := l.definition.lastWrites; writes != nil {
		frame = max(frame, writes[slices.Index(l.definition.exported.Names(), fields[0])])
	}
	return frame, v != nil && mirror.Bare(v) == nil
}
