// Package guide is the panel that takes a learner through a lesson. It turns the
// pages and shows them; whether a page has been passed is up to package lessons.
package guide

import (
	"context"
	"image"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

// answerAction, with a digit after it, picks that answer.
const answerAction = "answer-"

// A Guide is a [sandbox.Guide].
type Guide struct {
	course  *Course
	lesson  *lessons.Lesson
	attempt *lessons.Attempt
	// index is that of the page on show. Pages before furthest have been passed already.
	index, furthest int
	run             *launch.Run
	cue             *sandbox.Cue
	// settled is set once the page's world has been seen.
	settled bool

	excerpts   []excerpt
	shownError string
	// broken is why the page could not be set up, as when its script has been deleted.
	broken error

	need need
	// top is the first row to show, which Draw brings within bounds.
	top int
	// rows are those that the last Draw put in area. Clicks go by them.
	rows []row
	area image.Rectangle
}

func (g *Guide) page() lessons.Page { return g.lesson.Pages[g.index] }

func (g *Guide) begin(lesson *lessons.Lesson) {
	g.lesson, g.furthest = lesson, min(g.course.places[lesson.Name].Page, len(lesson.Pages)-1)
	g.turnTo(g.furthest, true)
}

// turnTo shows a page, with a new run if it wants one or fresh is set.
func (g *Guide) turnTo(index int, fresh bool) {
	*g = Guide{
		course: g.course, lesson: g.lesson, run: g.run, index: index, furthest: max(g.furthest, index),
		attempt: g.lesson.Attempt(index), cue: &sandbox.Cue{},
	}
	g.course.keep(g.lesson, lessons.Place{Page: g.furthest})
	if fresh || g.page().Fresh {
		if g.cue.Run, g.broken = g.course.launcher.LoadPage(g.lesson, index); g.broken != nil {
			return
		}
		g.run = g.cue.Run
		for _, line := range g.page().Setup.Lines {
			g.cue.Lines = append(g.cue.Lines, line.Value)
		}
	}
	g.shownError, g.broken = g.lesson.ShownError(context.Background(), index, g.course.launcher.ScriptOptions())
}

// TakeCue implements [sandbox.Guide].
func (g *Guide) TakeCue() (sandbox.Cue, bool) {
	cue := g.cue
	if g.cue = nil; cue == nil {
		return sandbox.Cue{}, false
	}
	return *cue, true
}

// Panels implements [sandbox.Guide].
func (g *Guide) Panels() []panel.Name {
	var names []panel.Name
	for _, name := range g.page().Panels {
		names = append(names, panel.Name(name))
	}
	return names
}

// Observe implements [sandbox.Guide].
func (g *Guide) Observe(timeline *debug.Timeline, playing bool) (request panel.Request) {
	if g.broken != nil {
		return request
	}
	if world := timeline.World(); !g.settled {
		g.settled, g.excerpts, g.need = true, excerptsOf(g.page(), g.run.Sim, world), need{}
		if selection, err := g.lesson.Selection(g.index, world); err == nil {
			request.Reveal = &selection
		}
	}
	if g.course.problem != nil {
		request.Say, g.course.problem = "Progress: "+g.course.problem.Error(), nil
	}
	reached, trapped := g.attempt.Reached, g.attempt.Trapped
	if g.attempt.Observe(timeline, playing); g.attempt.Reached > reached || g.attempt.Trapped && !trapped {
		g.cue = &sandbox.Cue{} // there is news, which a drawer may be covering
		g.showEnd()
	}
	if g.isLast() && g.attempt.Passed() {
		g.course.keep(g.lesson, lessons.Place{Done: true})
	}
	return request
}

func (g *Guide) isLast() bool  { return g.index == len(g.lesson.Pages)-1 }
func (g *Guide) canGoOn() bool { return g.attempt.Passed() || g.index < g.furthest }

// Claim implements [sandbox.Guide]. It borrows keys from the sim: the digits while
// there is a question, and Enter once the page has been passed.
func (g *Guide) Claim(stroke keymap.Stroke, focus panel.Name) string {
	if g.course.launcher.Settings.Keys.Action(stroke, string(panel.WorldName)) != "" {
		return ""
	}
	if digit, err := strconv.Atoi(stroke.Name); err == nil && len(g.page().Answers) > 0 {
		return answerAction + strconv.Itoa(digit)
	}
	if stroke.Name == "enter" && g.canGoOn() && (focus == g.Panels()[0] || focus == panel.GuideName) {
		return "next-page"
	}
	return ""
}

// Act implements [panel.Panel].
func (g *Guide) Act(action string, _ *panel.View) panel.Request {
	switch action {
	case "next-page":
		return g.goOn()
	case "previous-page":
		if g.index == 0 {
			return panel.Request{Say: "This is the lesson's first page."}
		}
		g.turnTo(g.index-1, true)
	case "restart":
		g.turnTo(g.index, true)
		return panel.Request{Say: "This page has started again."}
	case "hint":
		if len(g.page().Hints) == 0 || g.attempt.Passed() {
			return panel.Request{Say: g.whatNow()}
		}
		g.attempt.Hint()
		g.showEnd()
	case "list.up":
		g.top--
	case "list.down":
		g.top++
	case "list.top", "list.page-up":
		g.top = 0
	case "list.bottom", "list.page-down":
		g.showEnd()
	default:
		if digit, err := strconv.Atoi(strings.TrimPrefix(action, answerAction)); err == nil {
			g.attempt.Pick(digit - 1)
			g.showEnd()
		}
	}
	return panel.Request{}
}

func (g *Guide) goOn() panel.Request {
	switch {
	case !g.canGoOn():
		return panel.Request{Say: "Not yet. " + g.whatNow()}
	case !g.isLast():
		g.turnTo(g.index+1, g.broken != nil)
		return panel.Request{}
	}
	g.course.keep(g.lesson, lessons.Place{Done: true})
	if next := after(g.lesson); next != nil {
		g.begin(next)
		return panel.Request{Say: "A new lesson: " + next.Title}
	}
	g.cue = &sandbox.Cue{Leave: true}
	return panel.Request{}
}

func (g *Guide) whatNow() string {
	switch {
	case g.attempt.Passed():
		return "Press " + g.keyOf("next-page") + " to go on."
	case len(g.page().Answers) > 0:
		return "Answer with a digit. A wrong guess costs nothing."
	}
	return "The world has to reach the goal. " + g.keyOf("restart") + " starts the page again."
}

// Click implements [panel.Panel].
func (g *Guide) Click(at image.Point, v *panel.View) panel.Request {
	if i := at.Y - g.area.Min.Y; at.In(g.area) && i < len(g.rows) {
		return g.Act(g.rows[i].action, v)
	}
	if at.Y == g.area.Max.Y && g.canGoOn() { // where the frame says how to go on
		return g.goOn()
	}
	return panel.Request{}
}

// Hints implements [panel.Panel].
func (g *Guide) Hints() []panel.Hint {
	var hints []panel.Hint
	if g.canGoOn() {
		hints = append(hints, panel.Hint{Action: "next-page", Label: "go on"})
	}
	if !g.attempt.Passed() && len(g.page().Goals) > 0 {
		hints = append(hints, panel.Hint{Action: "hint", Label: "hint"}, panel.Hint{Action: "restart", Label: "restart"})
	}
	return hints
}
