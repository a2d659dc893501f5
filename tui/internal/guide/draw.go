package guide

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// frameRows and frameColumns are what the frame and its margins take.
const frameRows, frameColumns = 2, 4

// plainTheme is for counting rows, which are the same in every theme.
var plainTheme = theme.New(theme.Mono, 0)

// A sheet is an activity as it is to be drawn.
type sheet struct {
	title string
	// note is styled, and goes at the top right of the frame.
	note string
	rows []row
	// status and prompt are styled, and go at the left and right of the frame's bottom.
	status string
	prompt row
	// statusAction is what a click on the status does.
	statusAction string
}

// A row is one styled line. A click on it, from column actionFrom on, does its action.
type row struct {
	text, action string
	actionFrom   int
}

// gap is an empty row, which is left out where room is short.
var gap = row{}

// dropGaps leaves out gaps, from the top down, until the rows fit.
func dropGaps(rows []row, height int) []row {
	excess := len(rows) - height
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		if r != gap || excess <= 0 {
			return false
		}
		excess--
		return true
	})
}

// Height implements [sandbox.Guide].
func (g *Guide) Height(width, height int) int { return g.activity.height(width, height) }

// showEnd scrolls to where verdicts and hints appear, if the sheet is too long for its panel.
func (g *Guide) showEnd() { g.top = math.MaxInt32 }

// Draw implements [panel.Panel].
func (g *Guide) Draw(c canvas.Canvas, v *panel.View, focused bool) {
	th := v.Theme
	width, height := c.Size()
	room := max(0, height-frameRows)
	s := g.activity.sheet(th, width-frameColumns, room, v.Playing)
	inside := th.Frame(c, english.Safe(s.title), s.note, focused)
	all := dropGaps(s.rows, room)
	g.top = max(0, min(g.top, len(all)-room))
	g.rows, g.area = all[g.top:min(len(all), g.top+room)], inside.Bounds()
	for y, r := range g.rows {
		inside.Draw(0, y, text.Truncate(r.text, width-2))
	}

	button := s.status
	if len(all) > room {
		more := th.Warning.Render(" more: " + g.howToScroll(focused, g.top+room < len(all)) + " ")
		if s.statusAction == "" {
			s.status = ""
		}
		s.status += more
	}
	bottom, promptAt := c.Sub(2, height-1, width-4, 1), width-4-text.Width(s.prompt.text)
	bottom.Draw(0, 0, text.Truncate(s.status, promptAt-1))
	bottom.Draw(promptAt, 0, s.prompt.text)
	s.prompt.actionFrom = promptAt
	g.status, g.prompt = row{text: button, action: s.statusAction}, s.prompt
}

func (g *Guide) howToScroll(focused, down bool) string {
	key := g.keyOf("list.up")
	if down {
		key = g.keyOf("list.down")
	}
	switch {
	case g.isEditing:
		return fmt.Sprintf("%s, %s here, then %s", g.keyOf("editor.leave"), g.keyOf("next-panel"), key)
	case focused:
		return key
	}
	return fmt.Sprintf("%s here, then %s", g.keyOf("next-panel"), key)
}

// Click implements [panel.Panel].
func (g *Guide) Click(at image.Point, v *panel.View) panel.Request {
	var clicked row
	switch i := at.Y - g.area.Min.Y; {
	case at.In(g.area) && i < len(g.rows):
		clicked = g.rows[i]
	case at.Y == g.area.Max.Y && at.X-g.area.Min.X < min(text.Width(g.status.text), g.prompt.actionFrom):
		clicked = g.status
	case at.Y == g.area.Max.Y:
		clicked = g.prompt
	}
	if clicked.action == "" || at.X-g.area.Min.X < clicked.actionFrom {
		return panel.Request{}
	}
	return g.Act(clicked.action, v)
}
