package panel

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Memory shows the cache lines that one loop of a system fetches, in three layouts of the world side by side.
type Memory struct {
	// system is the label of the one on show. loop chooses one of its loops, and 0 is the one with the most bytes.
	system   string
	loop     int
	throttle throttle
}

// A loopOnShow is one loop, with how far the user has stepped through it.
type loopOnShow struct {
	memory.Loop
	// done counts the rows that the loop has been through. It is all of them unless isStepping.
	done       int
	isStepping bool
}

// Draw implements [Panel].
func (p *Memory) Draw(c canvas.Canvas, v *View, focused bool) {
	// Counting takes a pass through the whole world, so this is throttled even with the focus.
	p.throttle.draw(c, v, false, func(c canvas.Canvas, v *View, _ bool) { p.drawAfresh(c, v, focused) })
}

func (p *Memory) drawAfresh(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	inside := padded(th.Frame(c, "Memory", th.Muted.Render("a model, not a measurement"), focused))
	system, found := systemWithLoops(v)
	if !found {
		drawEmpty(inside, th, "This system has no query, so it has no loop to show. Pick another in Systems.")
		return
	}
	if system.Label != p.system {
		p.system, p.loop = system.Label, 0
	}
	loops := memory.LoopsOf(v.World, system)
	at := (largestLoop(loops) + p.loop%len(loops) + len(loops)) % len(loops)
	isStepping := v.Point.System == system.Label && len(v.Point.Entities) > 0
	if isStepping {
		at = v.Point.Query
	}
	loop := loopOnShow{loops[at], loops[at].Rows, isStepping}
	if isStepping {
		loop.done = loop.RowsUpTo(v.Point.Entities[len(v.Point.Entities)-1])
	}

	head := penAt(inside, 0)
	if len(loops) > 1 {
		head.right(th.Muted, fmt.Sprintf("loop %d of %d", at+1, len(loops)), 20)
	}
	head.right(th.Strong, loop.progress(), 10)
	head.put(th.Title, titleOf(system)).skip(2).put(th.Muted, "Query("+loop.Query+")")
	width, height := inside.Size()
	drawLayouts(inside.Sub(0, 1, width, height-1), loop, v)
}

func (l loopOnShow) progress() string {
	switch {
	case l.isStepping:
		return fmt.Sprintf("row %s of %s", text.Grouped(l.done), text.Grouped(l.Rows))
	case l.TestsRows:
		return "up to " + text.Count(l.Rows, "row")
	}
	return text.Count(l.Rows, "row")
}

// systemWithLoops returns the picked system. If that reads no component, and the user has not chosen it, it returns the next that does.
func systemWithLoops(v *View) (inspect.System, bool) {
	system, err := v.World.System(v.System)
	if isChosen := v.Lit || v.MidFrame; !isChosen && (err != nil || !readsComponents(v, system)) {
		system, err = v.World.System(cmp.Or(neighbourWithLoops(v, v.System, 1), v.System))
	}
	return system, err == nil && len(system.Queries()) > 0
}

// neighbourWithLoops returns the label of the next (1) or previous (-1) system that reads components, or "". It goes round.
func neighbourWithLoops(v *View, label string, direction int) string {
	systems := v.World.Systems()
	at := max(0, slices.IndexFunc(systems, func(s inspect.System) bool { return s.Label == label }))
	for range systems {
		at = (at + direction + len(systems)) % len(systems)
		if readsComponents(v, systems[at]) {
			return systems[at].Label
		}
	}
	return ""
}

// readsComponents is false for a system whose queries name only tags, which have no bytes.
func readsComponents(v *View, system inspect.System) bool {
	return slices.ContainsFunc(memory.LoopsOf(v.World, system), func(loop memory.Loop) bool { return len(loop.Components) > 0 })
}

func largestLoop(loops []memory.Loop) (largest int) {
	for i, loop := range loops {
		if loop.UsedBytes > loops[largest].UsedBytes {
			largest = i
		}
	}
	return largest
}

// Act implements [Panel].
func (p *Memory) Act(action string, v *View) Request {
	p.throttle = throttle{}
	switch action {
	case "list.up":
		return Request{Pick: neighbourWithLoops(v, p.system, -1)}
	case "list.down":
		return Request{Pick: neighbourWithLoops(v, p.system, 1)}
	case "list.collapse":
		p.loop--
	case "list.expand":
		p.loop++
	}
	return Request{}
}

// Click implements [Panel].
func (*Memory) Click(image.Point, *View) Request { return Request{} }

// Hints implements [Panel].
func (*Memory) Hints() []Hint {
	return []Hint{{"list.down", "next system"}, {"list.expand", "next loop"}, {"step-row", "row"}, {"maximise", "fill screen"}}
}
