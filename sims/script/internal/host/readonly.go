package host

import (
	"fmt"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A readOnlyWrite is a write to something that a system got without Mut. It is excused, and gets
// no warning, if the system then passes the value to set or insert.
type readOnlyWrite struct {
	slot
	stack   []goja.StackFrame
	turn    int
	excused bool
}

// A slot is a component of one entity, or a resource.
type slot struct {
	entity     ecs.Entity
	definition *definition
}

// noteReadOnlyWrite returns the record of a write without Mut. It reuses latest if that is from this turn and not excused.
func (w *warnings) noteReadOnlyWrite(latest *readOnlyWrite, to slot) *readOnlyWrite {
	if latest != nil && latest.turn == w.turn.number && !latest.excused || w.warned[warning{system: w.turn.system, definition: to.definition}] {
		return latest
	}
	write := &readOnlyWrite{slot: to, stack: w.js.stack(), turn: w.turn.number}
	w.turn.readOnlyWrites = append(w.turn.readOnlyWrites, write)
	return write
}

func (write *readOnlyWrite) excuse() {
	if write != nil {
		write.excused = true
	}
}

// excuse excuses the writes to v, if v is a view, because the system has passed it on.
func excuse(v goja.Value) {
	if view, ok := implementationOf[*view](v); ok && view.of != nil {
		view.of.readOnlyWrite.excuse()
	}
}

// noteReplaced excuses the read-only writes to a component that the system sets or inserts.
func (w *warnings) noteReplaced(e ecs.Entity, d *definition) {
	if len(w.turn.readOnlyWrites) == 0 {
		return
	}
	if w.turn.replaced == nil {
		w.turn.replaced = map[slot]bool{}
	}
	w.turn.replaced[slot{e, d}] = true
}

func (w *warnings) reportReadOnlyWrites() {
	for _, write := range w.turn.readOnlyWrites {
		d := write.definition
		if write.excused || w.turn.replaced[write.slot] || !w.once(d, "") {
			continue
		}
		note := trace.Note{Kind: trace.Warned, Subject: d.name, Source: w.js.program.Locate(write.stack)}
		switch {
		case d.stateValues != nil:
			note.Code, note.Text = trace.LostWrite, fmt.Sprintf("this write to %s is lost: change a state with commands.setState(%[1]s, value)", d.name)
		case d.layout == builtinResources["Time"]:
			note.Code, note.Text = trace.LostWrite, "this write to Time is lost: a system can change only its scale, through ResMut(Time)"
		case d.builtin != nil:
			note.Code, note.Text = trace.LostWrite, fmt.Sprintf("this write to %s is lost: only the engine changes it", d.name)
		case d.layout != nil:
			note.Code, note.Text = trace.LostWrite, fmt.Sprintf(
				"this write to %s is lost: without Mut, a built-in component is a copy. Query for Mut(%[1]s), or pass the copy to world.set", d.name)
		case d.kind == aResource:
			note.Text = fmt.Sprintf("%s is written through Res. The write works, but the engine assumes that this system only reads it. Ask for ResMut(%[1]s)", d.name)
		default:
			note.Text = fmt.Sprintf(
				"%s is written without Mut, and the write still changes it. If you mean that, query for Mut(%[1]s), so that Changed sees it. "+
					"If not, copy the value into a variable, and change that", d.name)
		}
		if note.Code == "" && w.turn.system != nil {
			w.turn.system.guest.Uses(d.typ, true)
		}
		w.engine.Tell(note)
	}
}

// maxComparedParts is the size up to which a resource is compared before and after a system.
const maxComparedParts = 200

// watchResource catches what no proxy sees: a write through Res to an object that
// the script has put into a resource itself. It can only name the system's line.
func (st *store) watchResource(d *definition) {
	l := st.liveOf(st.engine.Cell(0, d.typ), d)
	if st.warnings.warned[warning{system: st.turn.system, definition: d}] || !isSmall(l.export.value, new(int)) {
		return
	}
	st.turn.compared = append(st.turn.compared, comparison{l, l.Value()})
}

type comparison struct {
	live   *live
	before value.Value
}

func (w *warnings) compareResources() {
	for _, c := range w.turn.compared {
		if c.live.writableIn != w.turn.number && !c.live.Value().Identical(c.before) {
			w.turn.readOnlyWrites = append(w.turn.readOnlyWrites, &readOnlyWrite{slot: slot{0, c.live.definition}})
		}
	}
}

// isSmall adds the parts of v to a count, and reports whether that stays within maxComparedParts.
func isSmall(v value.Value, parts *int) bool {
	*parts += v.Len()
	for i := 0; i < v.Len() && *parts <= maxComparedParts; i++ {
		_, item := v.Item(i)
		isSmall(item, parts)
	}
	return *parts <= maxComparedParts
}
