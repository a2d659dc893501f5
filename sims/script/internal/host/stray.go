package host

import (
	"fmt"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A strayWrite is a write to something that a system got without Mut. It is no
// mistake if the system goes on to pass the value to set or insert, which settles it.
type strayWrite struct {
	placed
	stack   []goja.StackFrame
	turn    int
	settled bool
}

// placed is a component of one entity, or a resource.
type placed struct {
	entity     ecs.Entity
	definition *definition
}

// A warning is given once for each system and subject.
type warning struct {
	system     *system
	definition *definition
	about      string
}

// once reports whether this is the running system's first such warning.
func (h *host) once(d *definition, about string) bool {
	key := warning{h.turn.system, d, about}
	first := !h.warned[key]
	h.warned[key] = true
	return first
}

func (h *host) warn(at inspect.Source, text string) {
	h.engine.Tell(inspect.Note{Kind: inspect.Warned, Text: text, Source: at})
}

// noteStray returns the record of a stray write, which is latest if that is still open.
func (h *host) noteStray(latest *strayWrite, to placed) *strayWrite {
	if latest != nil && latest.turn == h.turn.number && !latest.settled || h.warned[warning{h.turn.system, to.definition, ""}] {
		return latest
	}
	stray := &strayWrite{placed: to, stack: h.stack(), turn: h.turn.number}
	h.turn.strays = append(h.turn.strays, stray)
	return stray
}

func (s *strayWrite) settle() {
	if s != nil {
		s.settled = true
	}
}

// settle notes that a system has put v to use, if v is a view.
func settle(v goja.Value) {
	if view, ok := behind[*view](v); ok && view.of != nil {
		view.of.stray.settle()
	}
}

// noteReplaced settles the stray writes to a component that the system sets or inserts.
func (h *host) noteReplaced(e ecs.Entity, d *definition) {
	if len(h.turn.strays) == 0 {
		return
	}
	if h.turn.replaced == nil {
		h.turn.replaced = map[placed]bool{}
	}
	h.turn.replaced[placed{e, d}] = true
}

func (h *host) reportStrays() {
	for _, stray := range h.turn.strays {
		d := stray.definition
		if stray.settled || h.turn.replaced[stray.placed] || !h.once(d, "") {
			continue
		}
		note := inspect.Note{Kind: inspect.Warned, Subject: d.name, Source: h.program.Locate(stray.stack)}
		switch {
		case d.provide != nil:
			note.Code, note.Text = inspect.LostWrite, fmt.Sprintf("this write to %s is lost: only the engine changes it", d.name)
		case d.layout != nil:
			note.Code, note.Text = inspect.LostWrite, fmt.Sprintf(
				"this write to %s is lost: without Mut, a built-in component is a copy. Query for Mut(%[1]s), or pass the copy to world.set", d.name)
		case d.kind == aResource:
			note.Text = fmt.Sprintf("%s is written through Res. That sticks, but the engine takes the system for a reader. Ask for ResMut(%[1]s)", d.name)
		default:
			note.Text = fmt.Sprintf("%s is written without Mut. That sticks, but Changed does not see it. Query for Mut(%[1]s), or call world.set", d.name)
		}
		if note.Code == "" && h.turn.system != nil {
			h.turn.system.guest.Uses(d.typ, true)
		}
		h.engine.Tell(note)
	}
}

// mostCompared is the size up to which a resource is compared before and after a system.
const mostCompared = 200

// compareAfterTurn catches what no proxy sees: a write through Res to an object that
// the script has put into a resource itself. It can only name the system's line.
func (h *host) compareAfterTurn(d *definition) {
	l := h.liveIn(h.engine.Cell(0, d.typ), d)
	if h.warned[warning{h.turn.system, d, ""}] || !small(l.seen, new(int)) {
		return
	}
	h.turn.compared = append(h.turn.compared, comparison{l, l.Value()})
}

type comparison struct {
	live   *live
	before inspect.Value
}

func (h *host) compareResources() {
	for _, c := range h.turn.compared {
		if c.live.writableIn != h.turn.number && !c.live.Equal(c.before) {
			h.turn.strays = append(h.turn.strays, &strayWrite{placed: placed{0, c.live.definition}})
		}
	}
}

func small(v inspect.Value, parts *int) bool {
	*parts += v.Len()
	for i := 0; i < v.Len() && *parts <= mostCompared; i++ {
		_, item := v.Item(i)
		small(item, parts)
	}
	return *parts <= mostCompared
}
