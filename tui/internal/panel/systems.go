package panel

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// Systems shows every schedule in the order that it runs.
type Systems struct {
	list
	// picked is the label under the cursor. Each move in time takes it to the
	// system that has just run, unless the user is working on the one that runs next.
	picked string
	at     inspect.Position
	// While playing these are refreshed only now and then, which keeps the times readable.
	times    map[string]time.Duration
	verdicts map[string]debug.Verdict
	period   int
}

// A systemList is the systems as rows, with how far the frame has got through them.
type systemList struct {
	systems []inspect.System
	rows    []systemRow
	// last and next are indices of systems, or -1.
	last, next int
	nameWidth  int
}

type systemRow struct {
	system int
	// heading is set for the row that names the system's schedule.
	heading bool
}

func listSystems(v *View) systemList {
	r := systemList{systems: v.World.Systems(), last: -1, next: -1}
	last, _ := v.World.LastTurn()
	for i, system := range r.systems {
		if i == 0 || system.Schedule != r.systems[i-1].Schedule {
			r.rows = append(r.rows, systemRow{i, true})
		}
		r.rows = append(r.rows, systemRow{i, false})
		if system.Label == last.System {
			r.last = i
		}
		if system.Label == v.Next.System && !v.PlayingFrames {
			r.next = i
		}
		if !system.Builtin {
			r.nameWidth = max(r.nameWidth, len(system.Label))
		}
	}
	return r
}

func (r systemList) rowOf(system int) int { return slices.Index(r.rows, systemRow{system, false}) }

func (r systemList) indexOf(label string) int {
	return slices.IndexFunc(r.systems, func(s inspect.System) bool { return s.Label == label })
}

// Picked returns the label of the system under the cursor.
func (p *Systems) Picked(v *View) string {
	if now := v.World.Position(); now != p.at && !v.PlayingFrames || p.picked == "" {
		p.at = now
		held := v.Lit && p.picked != "" && p.picked == v.Next.System
		if turn, ok := v.World.LastTurn(); ok && v.MidFrame && !held {
			p.picked = turn.System
		} else if p.picked == "" && now.Frame+now.Turn > 0 {
			p.picked = firstOfFrame(v.World)
		}
	}
	return p.picked
}

func firstOfFrame(w *inspect.World) (label string) {
	for _, system := range w.Systems() {
		label = system.Label
		if system.Schedule != ecs.Startup {
			break
		}
	}
	return label
}

// detailRows is the least room for what the picked system reads and writes.
const detailRows = 4

// Height returns how many rows would show everything.
func (p *Systems) Height(v *View) int { return len(listSystems(v).rows) + detailRows + 3 }

// Draw implements [Panel].
func (p *Systems) Draw(c canvas.Canvas, v *View, focused bool) {
	th, r := v.Theme, listSystems(v)
	inside := th.Frame(c, "Systems", th.Muted.Render(progressOf(v)), focused)
	if len(r.systems) == 0 {
		drawEmpty(inside, th, "This sim has no systems.")
		return
	}
	picked := max(0, r.indexOf(p.Picked(v)))
	if focused {
		width, height := inside.Size()
		lines := describeSystem(r.systems[picked], v, width-2)
		var below canvas.Canvas
		inside, below = splitBottom(inside, th, min(max(len(lines), detailRows), max(height/2-1, height-len(r.rows)-1)))
		if _, rows := below.Size(); rows > 1 && len(lines) > rows {
			lines[rows-1] = th.Faint.Render("… " + v.Keys.Key("maximise") + " makes room for the rest")
		}
		padded(below).Draw(0, 0, strings.Join(lines, "\n"))
	}
	p.cursor = r.rowOf(picked)
	if !focused && v.MidFrame && r.next >= 0 {
		p.cursor = r.rowOf(r.next)
	}
	if !focused && !v.MidFrame && v.World.Position().Frame > 0 && v.System == firstOfFrame(v.World) {
		p.top = p.cursor - 1 // Startup is over, so it scrolls out of view if there is not room for all.
		p.cursor += 2
	}
	p.refresh(r, v)
	p.draw(inside, th, len(r.rows), focused, func(pen *pen, i int) {
		if row := r.rows[i]; row.heading {
			drawSchedule(pen, r.systems[row.system].Schedule, v)
		} else {
			p.drawSystem(pen, r, row.system, v)
		}
	})
}

func progressOf(v *View) string {
	if v.MidFrame {
		return fmt.Sprintf("turn %d of %d", v.World.Position().Turn, v.World.Turns())
	}
	return ""
}

func (p *Systems) refresh(r systemList, v *View) {
	const frames = 20
	if period := v.World.Position().Frame / frames; !v.PlayingFrames || period != p.period || p.times == nil {
		p.times, p.period = make(map[string]time.Duration, len(r.systems)), period
		p.verdicts = worstVerdicts(v.Pairs)
		for _, system := range r.systems {
			p.times[system.Label] = system.Took
		}
	}
}

func drawSchedule(pen *pen, schedule ecs.Schedule, v *View) {
	th, clock := v.Theme, v.World.Clock()
	last, _ := v.World.LastTurn()
	switch {
	case schedule == ecs.Startup:
		pen.right(th.Faint, "once", 8)
	case !schedule.Fixed() || v.World.Position().Frame == 0:
	case v.MidFrame && last.Step > 0:
		pen.right(th.Accent, fmt.Sprintf("step %d of %d", last.Step, clock.Steps), 14)
	case clock.Steps == 1:
		pen.right(th.Faint, "1 step", 14)
	default:
		pen.right(th.Warning, number(clock.Steps)+" steps", 14)
	}
	pen.put(th.Strong, schedule.String())
}

func (p *Systems) drawSystem(pen *pen, r systemList, i int, v *View) {
	th, system := v.Theme, r.systems[i]
	ran := i <= r.last && (!system.Schedule.Fixed() || v.World.Clock().Steps > 0)
	if v.hasBreakpoint(system.Label) {
		pen.put(th.Error, "●")
	}
	mark, markInk, ink, state := "·", th.Faint, th.Muted, ""
	switch {
	case system.Disabled:
		mark, ink, state = "⊘", th.Old, "off"
	case system.Outcome == inspect.Errored:
		mark, markInk, ink, state = "✗", th.Error, th.Error, "failed"
	case ran && system.Outcome == inspect.Skipped:
		mark, state = "–", "skipped"
	case ran:
		mark, markInk, ink = "✓", th.Good, th.System
		if !v.Untimed {
			state = shortDuration(p.times[system.Label])
		}
	}
	switch {
	case i == r.next:
		mark, markInk, ink = "▶", th.Accent, th.Title
	case i == r.last && v.MidFrame:
		ink = th.Changed
	}
	pen.x = 1
	pen.put(markInk, mark).skip(1).right(th.Faint, state, min(len(system.Label), 14))
	pen.put(ink, system.Label)
	drawVerdict(pen, p.verdicts[system.Label], th)
	if placed := placement(system); placed != "" {
		if width, _ := pen.row.Size(); pen.tab(min(r.nameWidth, width/3)+4).room() > 7 {
			pen.put(th.Faint, placed)
		}
	}
}
