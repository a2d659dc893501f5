package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/profile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A stageChart draws the systems of some schedules on one scale of time.
type stageChart struct {
	stages.Timing
	theme *theme.Theme
	// isTimed is false if every system counts as equally long.
	isTimed bool
	// picked may be nil.
	picked    *stages.System
	goesByRun bool
	// labelWidth is that of the columns before the bars.
	labelWidth int
}

// The widths of the columns with a stage's number, and with a time.
const laneWidth, timeWidth = 5, 8

func newStageChart(schedules []stages.Schedule, v *View) stageChart {
	const leastLabel, mostLabel = 15, 27
	c := stageChart{theme: v.Theme, picked: stages.Find(schedules, v.System), labelWidth: leastLabel}
	took := profile.Recent(v.World)
	// Until a frame has ended, some systems have no time yet.
	hasTimes := v.World.Position().Frame > 1 || v.World.FrameEnded()
	c.isTimed = !v.Untimed && hasTimes && stages.Time(schedules, took).OneCore > 0
	for _, schedule := range schedules {
		for _, system := range schedule.Systems {
			c.labelWidth = min(mostLabel, max(c.labelWidth, laneWidth+text.Width(system.Title)+3))
			c.goesByRun = c.goesByRun || system.GoesByRun
			if !c.isTimed {
				took[system.Label] = time.Millisecond
			}
		}
	}
	c.Timing = stages.Time(schedules, took)
	return c
}

// source says what is a model, and what is measured.
func (c stageChart) source() string {
	model := "a model"
	if c.goesByRun {
		model += " of what has run so far"
	}
	if c.isTimed {
		return model + " · times are measured"
	}
	return model + " · all systems count as equally long"
}

// drawGain compares one core with any number of them, and returns the rows that it has taken.
func (c stageChart) drawGain(to canvas.Canvas) (rows int) {
	const roomy = 15
	th, gain := c.theme, fmt.Sprintf("%.1f×", c.Gain())
	c.drawTotal(penAt(to, 0), "one core", c.OneCore, th.Brand)
	c.drawTotal(penAt(to, 1), "many cores", c.LongestChain, th.Paused)
	if _, height := to.Size(); height >= roomy && largeWidth(gain) < c.labelWidth {
		drawLarge(to, gain, th.Key)
		penAt(to, 2).skip(c.labelWidth).put(th.Muted, "the most that any number of cores could gain")
		return largeRows + 1
	}
	penAt(to, 0).put(th.Muted, "at most")
	penAt(to, 1).put(th.Key, gain+" as fast")
	return 2
}

// drawTotal draws a filled bar with its name inside.
func (c stageChart) drawTotal(pen *pen, name string, took time.Duration, ink theme.Ink) {
	_, cells := c.place(pen, stages.Span{End: took})
	pen.x = c.labelWidth
	if text.Width(name)+2 <= cells {
		pen.put(ink, text.Fit(" "+name, cells))
	} else {
		pen.put(ink, strings.Repeat(" ", cells)).skip(1).put(c.theme.Muted, name)
	}
}

func (c stageChart) drawRow(pen *pen, row stageRow) {
	th, system := c.theme, row.system
	if system == nil {
		pen.put(th.Strong, row.schedule.Name).skip(1).put(th.Muted, text.Count(row.schedule.Stages, "stage"))
		return
	}
	lane := "   "
	if row.opensLane {
		lane = fmt.Sprintf("%2d ", system.Stage)
	}
	pen.put([]theme.Ink{th.Past, th.Brand}[system.Stage%2], lane)

	span, name, bar := c.Spans[system], th.Text, th.Accent
	if span.OnLongestChain {
		bar = th.Key
	}
	switch {
	case system == c.picked:
		name = th.Title
		pen.put(th.Accent, "▶")
	case c.picked != nil && slices.ContainsFunc(c.picked.HeldBy(), func(wait stages.Wait) bool { return wait.For == system }):
		name = th.Changed
	}
	pen.x = laneWidth
	pen.put(name, text.Truncate(english.Safe(system.Title), c.labelWidth-laneWidth-3))
	if span.OnLongestChain {
		pen.tab(c.labelWidth-2).put(th.Key, "◆")
	}
	if span.End > span.Start {
		from, cells := c.place(pen, span)
		pen.tab(from).put(bar, strings.Repeat("▆", cells))
	} else {
		pen.right(th.Faint, "idle", 0)
	}
	if system.Stage%2 == 0 && !th.Colorless {
		pen.row.Restyle(func(style canvas.Style) canvas.Style {
			style.BG, style.FG = cmp.Or(style.BG, th.Bar.BG), cmp.Or(style.FG, th.Bar.FG)
			return style
		})
	}
}

// place ends a row in a span's time, and says which cells its bar gets. The whole width stands for the time on one core.
func (c stageChart) place(pen *pen, span stages.Span) (from, cells int) {
	width := pen.end - c.labelWidth
	if c.isTimed {
		width -= timeWidth
		pen.right(c.theme.Muted, text.Duration(span.End-span.Start), 0)
	}
	cellAt := func(t time.Duration) int {
		return int(math.Round(float64(width) * float64(t) / float64(max(1, c.OneCore))))
	}
	from = max(0, min(cellAt(span.Start), width-1))
	return c.labelWidth + from, max(1, cellAt(span.End)-from)
}

// reasons says what holds the picked system back, in styled lines.
func (c stageChart) reasons(width int) (lines []string) {
	th := c.theme
	if c.picked == nil {
		return []string{th.Muted.Render("Pick a system, to see what it waits for.")}
	}
	sentences := english.Words(c.picked.HeldBy(), c.picked.Explain)
	if len(sentences) == 0 {
		sentences = []string{"waits for nothing: it shares no data with an earlier system"}
	}
	for _, sentence := range sentences {
		lines = append(lines, text.Wrap(th.Title.Render(english.Safe(c.picked.Title))+" "+english.Safe(sentence), max(1, width))...)
	}
	return lines
}
