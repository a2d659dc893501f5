package panel

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

func drawHeading(pen *pen, first inspect.System, v *View) {
	th, clock, schedule := v.Theme, v.World.Clock(), first.Schedule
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
	pen.put(th.Strong, headingOf(first))
}

// A look is how a system's row shows what has become of it in this frame.
type look struct {
	mark         string
	markInk, ink theme.Ink
	// state goes at the right. A system that has simply run has none, and shows its time there.
	state  string
	hasRun bool
	// urgency picks the look that a folded set shows.
	urgency int
}

func lookOf(l systemList, i int, v *View) look {
	th, system, runs := v.Theme, l.systems[i], l.runsInFrame(i, v)
	result := look{mark: "·", markInk: th.Faint, ink: th.Muted, urgency: 1}
	switch {
	case v.InSystem() && i == l.last:
		return look{mark: "»", markInk: th.Key, ink: th.Changed, state: session.DescribePoint(v.Point), urgency: 6}
	case system.Disabled:
		result = look{mark: "⊘", markInk: th.Faint, ink: th.Old, state: "off"}
	case system.Outcome == trace.Errored:
		result = look{mark: "✗", markInk: th.Error, ink: th.Error, state: "failed", urgency: 4}
	case runs == 0:
	case system.Schedule == inspect.Observer:
		result = look{mark: "✓", markInk: th.Good, ink: th.System, state: "×" + text.Grouped(runs), urgency: 3}
	case system.Outcome == trace.Skipped:
		result = look{mark: "–", markInk: th.Faint, ink: th.Muted, urgency: 2}
	default:
		result = look{mark: "✓", markInk: th.Good, ink: th.System, hasRun: true, urgency: 3}
	}
	switch {
	case i == l.next:
		result.mark, result.markInk, result.ink, result.urgency = "▶", th.Accent, th.Title, 5
	case i == l.last && v.MidFrame:
		result.ink = th.Changed
	}
	return result
}

func (p *Systems) drawSystem(pen *pen, l systemList, i int, v *View) {
	th, system, look := v.Theme, l.systems[i], lookOf(l, i, v)
	title := titleOf(system)
	if v.hasBreakpoint(system.Label) {
		pen.put(th.Error, "●")
	}
	pen.x = 1
	if system.Set != "" {
		pen.put(th.Border, "│")
	}
	pen.put(look.markInk, look.mark).skip(1)
	p.drawShare(pen, system.Label, th)
	pen.right(th.Faint, look.state, min(len(title), 14))
	// The row of a set shows what all its members have.
	common := l.sharedInSet(i)
	system.Conditions, system.Constraints = without(system.Conditions, common.Conditions), without(system.Constraints, common.Constraints)
	width, _ := pen.row.Size()
	reason, reasonColumn := placement(system, v), min(l.nameWidth, width/3)+4
	if look.hasRun && !v.Untimed {
		// Why a system runs here matters more than its time. With the focus, the details below say why.
		forOthers := min(len(title), 14)
		if reason != "" && !v.Lit {
			forOthers = reasonColumn + text.Width(reason) - pen.x
		}
		pen.right(th.Faint, text.Duration(p.times[system.Label]), forOthers)
	}
	pen.put(look.ink, title)
	if len(v.problemsOf(system.Label, trace.Warned)) > 0 {
		pen.put(th.Warning, " ⚠")
	}
	drawVerdict(pen, p.verdicts[system.Label], th)
	if slices.Contains(system.Conditions, system.SkippedBy) && l.runsInFrame(i, v) > 0 {
		drawFalseCondition(pen, system, th)
	} else if pen.tab(reasonColumn).room() > 7 {
		pen.put(th.Faint, reason)
	}
}

// drawShare ends a row in a bar for the system's part of a frame's time.
func (p *Systems) drawShare(row *pen, label string, th *theme.Theme) {
	const cells, leastWidth = 4, 28
	if len(p.shares) > 0 && row.end >= leastWidth {
		(&pen{row: row.row, x: row.end - cells, end: row.end}).bar(th.Accent, p.shares[label])
		row.end -= cells + 1
	}
}

func drawFalseCondition(pen *pen, system inspect.System, th *theme.Theme) {
	pen.skip(1).put(th.Warning, "not "+shortConditions(system.SkippedBy))
}

// drawSet shows, while the set is folded, the look of the member that most needs to be seen.
func (p *Systems) drawSet(pen *pen, l systemList, row systemRow, v *View) {
	th, name := v.Theme, l.systems[row.first].Set
	if !p.folded[name] {
		pen.put(th.Muted, " ▾ ").put(th.Text, name)
		first, common := l.systems[row.first], l.sharedInSet(row.first)
		if slices.Contains(common.Conditions, first.SkippedBy) && l.runsInFrame(row.first, v) > 0 {
			drawFalseCondition(pen, first, th)
		} else {
			pen.skip(1).put(th.Faint, placement(common, v))
		}
		return
	}
	urgent, warned := row.first, false
	for i := row.first; i < row.end; i++ {
		if lookOf(l, i, v).urgency > lookOf(l, urgent, v).urgency {
			urgent = i
		}
		if v.hasBreakpoint(l.systems[i].Label) {
			pen.row.Set(0, 0, "●", th.Error.Style)
		}
		warned = warned || len(v.problemsOf(l.systems[i].Label, trace.Warned)) > 0
	}
	system, look := l.systems[urgent], lookOf(l, urgent, v)
	pen.skip(1).put(th.Muted, "▸ ").put(th.Text, name).put(th.Faint, " ("+number(row.end-row.first)+") ").put(look.markInk, look.mark)
	if warned {
		pen.put(th.Warning, " ⚠")
	}
	switch {
	case urgent == l.next || urgent == l.last && v.InSystem() || system.Outcome == trace.Errored:
		pen.skip(1).put(look.ink, titleOf(system))
	case system.SkippedBy != "" && l.runsInFrame(urgent, v) > 0:
		drawFalseCondition(pen, system, th)
	}
}
