package guide

import (
	"fmt"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

const (
	// frameRows and frameColumns are what the frame and its margins take.
	frameRows, frameColumns = 2, 4
	// The other panels keep leastLeft rows even if the page has to scroll, and
	// ampleLeft before the page gets its gaps.
	leastLeft, ampleLeft = 6, 11
)

// measuring is a theme for counting rows, which are the same in all.
var measuring = theme.New(theme.Mono, 0)

// need is how many rows the page takes at its longest, at one width.
type need struct{ width, tight, airy int }

// Height implements [sandbox.Guide]. It leaves room for every hint and explanation,
// so that the panels do not jump when one appears.
func (g *Guide) Height(width, height int) int {
	if g.need.width != width {
		g.need = need{width: width}
		for _, attempt := range g.states() {
			rows := g.typeset(attempt, measuring, width-frameColumns)
			g.need.airy = max(g.need.airy, len(rows)+frameRows)
			g.need.tight = max(g.need.tight, len(squeeze(rows, 0))+frameRows)
		}
	}
	wanted := max(g.need.tight, min(g.need.airy, height-ampleLeft))
	return min(wanted, max(height/2, height-leastLeft))
}

// states returns an attempt for each way in which the page can look.
func (g *Guide) states() []*lessons.Attempt {
	page := g.page()
	var all []*lessons.Attempt
	another := func() *lessons.Attempt {
		all = append(all, g.lesson.Attempt(g.index))
		return all[len(all)-1]
	}
	another().Reached = len(page.Goals)
	for i := range page.Answers {
		another().Pick(i)
	}
	for _, hint := range page.Hints {
		another().Advice = hint
	}
	for _, trap := range page.Traps {
		another().Advice = trap.Text
	}
	return append(all, g.attempt)
}

// squeeze leaves out gaps, from the top down, until the rows fit.
func squeeze(rows []row, height int) []row {
	over := len(rows) - height
	return slices.DeleteFunc(rows, func(r row) bool {
		if r != (row{}) || over <= 0 {
			return false
		}
		over--
		return true
	})
}

// showEnd scrolls to where answers and hints appear, if the page is too long for its panel.
func (g *Guide) showEnd() { g.top = math.MaxInt32 }

// Draw implements [panel.Panel].
func (g *Guide) Draw(c canvas.Canvas, v *panel.View, focused bool) {
	th := v.Theme
	width, height := c.Size()
	place := fmt.Sprintf("%s  %d/%d", text.Safe(g.lesson.Title), g.index+1, len(g.lesson.Pages))
	inside := th.Frame(c, text.Safe(g.page().Heading), th.Muted.Render(place), focused)
	room := max(0, height-frameRows)
	all := squeeze(g.typeset(g.attempt, th, width-frameColumns), room)
	g.top = max(0, min(g.top, len(all)-room))
	g.rows, g.area = all[g.top:min(len(all), g.top+room)], inside.Bounds()
	for y, r := range g.rows {
		inside.Draw(0, y, text.Truncate(r.text, width-2))
	}

	bottom := c.Sub(2, height-1, width-4, 1)
	if g.top+room < len(all) {
		bottom.Draw(0, 0, th.Warning.Render(fmt.Sprintf(" more: %s here, then %s ", g.keyOf("next-panel"), g.keyOf("list.down"))))
	}
	next := g.nextStep(th, v.Playing)
	bottom.Draw(width-4-text.Width(next), 0, next)
}

// nextStep is what the frame says about going on.
func (g *Guide) nextStep(th *theme.Theme, playing bool) string {
	to := "go on"
	switch next := after(g.lesson); {
	case !g.canGoOn() && len(g.page().Answers) == 2:
		return th.Muted.Render(" predict: press 1 or 2 ")
	case !g.canGoOn() && len(g.page().Answers) > 0:
		return th.Muted.Render(fmt.Sprintf(" predict: press 1 to %d ", len(g.page().Answers)))
	case !g.canGoOn() && !playing && g.page().Goals[g.attempt.Reached].Frames > 0:
		return th.Muted.Render(" this goal takes time: " + text.Safe(g.keyOf("play")) + " plays ")
	case !g.canGoOn():
		return ""
	case g.isLast() && next != nil:
		to = "next lesson: " + next.Title
	case g.isLast():
		to = "finish"
	}
	return th.Playing.Render(" " + text.Safe(g.keyOf("next-page")) + "  " + to + " ")
}
