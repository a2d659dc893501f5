package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// Stages shows which systems could run at the same time. Each stage is a lane, and each system in it a bar on the frame's time.
type Stages struct {
	list
	cache    stages.Cache
	throttle throttle
}

// A stageRow is a system or, if that is nil, the heading of a schedule.
type stageRow struct {
	schedule stages.Schedule
	system   *stages.System
	// opensLane is set for the first system of a stage.
	opensLane bool
}

// shown returns the schedules of a frame or, if the picked system is in another, that one.
func (p *Stages) shown(v *View) []stages.Schedule {
	all := p.cache.Of(v.World)
	for i, schedule := range all {
		if !schedule.InEveryFrame && stages.Find(all[i:i+1], v.System) != nil {
			return all[i : i+1]
		}
	}
	return stages.OfFrame(all)
}

func stageRows(schedules []stages.Schedule) (rows []stageRow) {
	for _, schedule := range schedules {
		rows = append(rows, stageRow{schedule: schedule})
		for stage := 1; stage <= schedule.Stages; stage++ {
			for i, system := range schedule.Stage(stage) {
				rows = append(rows, stageRow{schedule, system, i == 0})
			}
		}
	}
	return rows
}

// Draw implements [Panel].
func (p *Stages) Draw(c canvas.Canvas, v *View, focused bool) {
	// Times that change with every picture cannot be read, so this is throttled even with the focus.
	p.throttle.draw(c, v, false, func(c canvas.Canvas, v *View, _ bool) { p.drawAfresh(c, v, focused) })
}

func (p *Stages) drawAfresh(c canvas.Canvas, v *View, focused bool) {
	th, schedules := v.Theme, p.shown(v)
	chart := newStageChart(schedules, v)
	inside := th.Frame(c, "Stages", th.Muted.Render(chart.source()), focused)
	width, height := inside.Size()
	reasons := chart.reasons(width - 2)
	leastReasons := min(2, height/7)
	inside, below := splitBottom(inside, th, max(leastReasons, min(len(reasons), max(2, height/5))))
	padded(below).Draw(0, 0, strings.Join(reasons, "\n"))

	penAt(padded(c), below.Bounds().Min.Y-c.Bounds().Min.Y-1).right(th.Key, " ◆ the longest chain ", 0)

	rows := stageRows(schedules)
	_, height = inside.Size()
	top := chart.drawGain(padded(inside))
	p.cursor = max(0, slices.IndexFunc(rows, func(row stageRow) bool { return row.system != nil && row.system == chart.picked }))
	p.draw(inside.Sub(0, top, width, height-top), th, len(rows), false, func(pen *pen, i int) { chart.drawRow(pen, rows[i]) })
}

// Act implements [Panel].
func (p *Stages) Act(action string, v *View) Request {
	p.throttle = throttle{}
	rows := slices.DeleteFunc(stageRows(p.shown(v)), func(row stageRow) bool { return row.system == nil })
	among := list{cursor: slices.IndexFunc(rows, func(row stageRow) bool { return row.system.Label == v.System }), area: p.area}
	if len(rows) == 0 || !among.move(action, len(rows)) {
		return Request{}
	}
	return Request{Pick: rows[among.cursor].system.Label}
}

// Click implements [Panel].
func (p *Stages) Click(at image.Point, v *View) Request {
	p.throttle = throttle{}
	rows := stageRows(p.shown(v))
	if hit, _ := p.click(at, len(rows)); hit && rows[p.cursor].system != nil {
		return Request{Pick: rows[p.cursor].system.Label}
	}
	return Request{}
}

// Hints implements [Panel].
func (*Stages) Hints() []Hint {
	return []Hint{{"list.down", "next system"}, {"maximise", "fill screen"}}
}
