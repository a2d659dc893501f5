package panel

import (
	"fmt"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/profile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// Systems shows every schedule in the order that it runs.
type Systems struct {
	list
	// picked is the label under the cursor. Each move in time takes it to the
	// system that has just run, unless the user is working on the one that runs next.
	picked string
	at     trace.Position
	// onSet is true while the cursor is on the row of the picked system's set.
	onSet bool
	// isPickedDisabled is for the hints, which are given no view.
	isPickedDisabled bool
	// folded holds the names of the sets whose members are hidden.
	folded map[string]bool
	// While playing these are refreshed only now and then, which keeps the times readable.
	times    map[string]time.Duration
	shares   map[string]float64
	verdicts map[string]check.Verdict
	period   int

	throttle throttle
}

// Pick puts the cursor on a system.
func (p *Systems) Pick(label string) { p.picked, p.onSet = label, false }

// Picked returns the label of the system under the cursor.
func (p *Systems) Picked(v *View) string {
	if now := v.World.Position(); now != p.at && !v.PlayingFrames || p.picked == "" {
		p.at = now
		held := v.Lit && p.picked != "" && p.picked == v.Next.System
		if turn, ok := v.World.LastTurn(); ok && v.MidFrame && !held {
			p.Pick(turn.System)
		} else if p.picked == "" && now.Frame+now.Turn > 0 {
			p.picked = firstOfFrame(v.World)
		}
	}
	return p.picked
}

func firstOfFrame(w *inspect.World) (label string) {
	for _, system := range w.Systems() {
		label = system.Label
		if system.Schedule != ecs.Startup && system.Schedule != inspect.Transition {
			break
		}
	}
	return label
}

// detailRows is the least room for what the picked system reads and writes.
const detailRows = 4

// Height returns how many rows would show everything.
func (p *Systems) Height(v *View) int { return len(listSystems(v, p.folded).rows) + detailRows + 3 }

// Draw implements [Panel].
func (p *Systems) Draw(c canvas.Canvas, v *View, focused bool) {
	p.throttle.draw(c, v, focused, p.drawAfresh)
}

func (p *Systems) drawAfresh(c canvas.Canvas, v *View, focused bool) {
	th, r := v.Theme, listSystems(v, p.folded)
	inside := th.Frame(c, "Systems", th.Muted.Render(progressOf(v)), focused)
	if len(r.systems) == 0 {
		drawEmpty(inside, th, "This sim has no systems.")
		return
	}
	picked := max(0, r.indexOf(p.Picked(v)))
	p.isPickedDisabled = r.systems[picked].Disabled
	if focused {
		width, height := inside.Size()
		lines := describeSystem(r.systems[picked], v, width-2)
		if row := r.rows[r.rowOf(picked, p.onSet)]; row.kind == setHeading {
			lines = describeSet(r.systems[row.first:row.end], v, width-2)
		}
		var below canvas.Canvas
		inside, below = splitBottom(inside, th, min(max(len(lines), detailRows), max(height/2-1, height-len(r.rows)-1)))
		if _, rows := below.Size(); rows > 1 && len(lines) > rows {
			lines[rows-1] = th.Faint.Render("… " + v.Keys.Key("maximise") + " makes room for the rest")
		}
		padded(below).Draw(0, 0, strings.Join(lines, "\n"))
	}
	p.cursor = r.rowOf(picked, p.onSet)
	if !focused && v.MidFrame && r.next >= 0 {
		p.cursor = r.rowOf(r.next, false)
	}
	if !focused && !v.MidFrame && v.World.Position().Frame > 0 && v.System == firstOfFrame(v.World) {
		p.top = p.cursor - 1 // Startup is over, so it scrolls out of view if there is not room for all.
		p.cursor += 2
	}
	p.refresh(r, v)
	p.draw(inside, th, len(r.rows), focused, func(pen *pen, i int) {
		switch row := r.rows[i]; row.kind {
		case scheduleHeading:
			drawHeading(pen, r.systems[row.first], v)
		case setHeading:
			p.drawSet(pen, r, row, v)
		case oneSystem:
			p.drawSystem(pen, r, row.first, v)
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
		p.period, p.verdicts = period, worstVerdicts(v.Pairs)
		p.times, p.shares = map[string]time.Duration{}, map[string]float64{}
		recent, total := profile.Recent(v.World), time.Duration(1)
		for _, system := range r.systems {
			p.times[system.Label] = system.Took()
			if system.IsInEveryFrame() {
				total += recent[system.Label]
			}
		}
		for _, system := range r.systems {
			if system.IsInEveryFrame() && !v.Untimed {
				p.shares[system.Label] = float64(recent[system.Label]) / float64(total)
			}
		}
	}
}
