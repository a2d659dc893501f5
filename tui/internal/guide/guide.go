// Package guide is the panel that takes a learner along the course. It shows one
// [activity] at a time, a lesson or an exercise, and leads from each to the next.
// Whether one has been passed is up to the package study.
package guide

import (
	"context"
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// An activity is what the guide shows: a lesson or an exercise.
type activity interface {
	panels() []string
	observe(timeline *debugger.Timeline, playing bool) panel.Request
	// claim may give a key that has no action one of the activity's own.
	claim(stroke keymap.Stroke, focus panel.Name) string
	act(action string) panel.Request
	// covers and close are those of [sandbox.Guide].
	covers() bool
	close() bool
	hints() []panel.Hint
	// script and saved are those of [sandbox.Guide].
	script() sandbox.Script
	saved()
	// height returns how many rows it would like of an area, frame included.
	height(width, height int) int
	// sheet lays it out for the inside of the frame.
	sheet(th *theme.Theme, width, height int, playing bool) sheet
}

// A Guide is a [sandbox.Guide].
type Guide struct {
	course   *Course
	step     study.Step
	activity activity
	// ctx lasts as long as the activity, and ends its jobs.
	ctx context.Context
	end context.CancelFunc

	cue  *sandbox.Cue
	jobs []sandbox.Job
	game game
	// isBesideCode is set while the screen has the learner's code too, and isEditing while every key goes there.
	isBesideCode, isEditing bool

	// top is the first row to show, which Draw brings within bounds.
	top int
	// rows are those that the last Draw put in area, and status and prompt are below them. Clicks go by these.
	rows           []row
	status, prompt row
	area           image.Rectangle
}

// begin goes over to a step of the course.
func (g *Guide) begin(step study.Step, page int) {
	if g.end != nil {
		g.end()
	}
	g.ctx, g.end = context.WithCancel(context.Background())
	g.step, g.top = step, 0
	if step.Lesson != nil {
		g.activity = newLesson(g, step.Lesson, page)
	} else {
		g.activity = newPractice(g, step.Exercise)
	}
}

// goOn begins the step after this one, or leaves for the menu.
func (g *Guide) goOn() panel.Request {
	next, ok := g.course.Beside(g.step, 1)
	if !ok {
		g.cue = &sandbox.Cue{Leave: true}
		return panel.Request{}
	}
	g.begin(next, 0)
	words := "The next " + next.Kind()
	if g.course.Done(next) {
		words += ", which you have done"
	}
	return panel.Request{Say: words + ": " + next.Title()}
}

// nextWords says where goOn leads.
func (g *Guide) nextWords() string {
	if next, ok := g.course.Beside(g.step, 1); ok {
		return "next " + next.Kind() + ": " + next.Title()
	}
	return "finish"
}

// start has work done off the interface's goroutine. The function that it returns is then
// called on that goroutine, unless ctx has ended.
func (g *Guide) start(ctx context.Context, work func(context.Context) func() panel.Request) {
	g.jobs = append(g.jobs, func(sandboxCtx context.Context) func() panel.Request {
		both, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(sandboxCtx, cancel)()
		finish := work(both)
		return func() panel.Request {
			if ctx.Err() != nil || sandboxCtx.Err() != nil {
				return panel.Request{}
			}
			return finish()
		}
	})
}

// onSave calls saved whenever a file in the folder has been saved, until the activity ends.
func (g *Guide) onSave(folder string, saved func() panel.Request) {
	awaitSave := userfile.Watch(folder)
	g.start(g.ctx, func(ctx context.Context) func() panel.Request {
		_ = awaitSave(ctx) // It fails only where nothing more is called.
		return func() panel.Request {
			g.onSave(folder, saved)
			return saved()
		}
	})
}

// StepName implements [sandbox.Guide].
func (g *Guide) StepName() string { return g.step.Name() }

// TakeJobs implements [sandbox.Guide].
func (g *Guide) TakeJobs() []sandbox.Job {
	jobs := g.jobs
	g.jobs = nil
	return jobs
}

// TakeCue implements [sandbox.Guide].
func (g *Guide) TakeCue() *sandbox.Cue {
	cue := g.cue
	g.cue = nil
	if cue != nil && cue.Run != nil {
		g.game = game{}
	}
	return cue
}

// Panels implements [sandbox.Guide].
func (g *Guide) Panels() []panel.Name {
	var names []panel.Name
	for _, name := range g.activity.panels() {
		names = append(names, panel.Name(name))
	}
	return names
}

// Observe implements [sandbox.Guide].
func (g *Guide) Observe(timeline *debugger.Timeline, playing bool) panel.Request {
	g.game.observe(timeline.World(), playing)
	request := g.activity.observe(timeline, playing)
	if g.course.Problem != nil {
		request.Say, g.course.Problem = "Progress: "+g.course.Problem.Error(), nil
	}
	return request
}

// Claim implements [sandbox.Guide]. The sandbox's own keys come before the guide's, and so do
// those that a game uses while it is being played.
func (g *Guide) Claim(stroke keymap.Stroke, focus panel.Name) string {
	if g.course.keys.Action(stroke, string(panel.WorldName)) != "" || focus == panel.WorldName && g.game.wants(stroke.Code) {
		return ""
	}
	return g.activity.claim(stroke, focus)
}

// isEnter reports whether a key is Enter, and no other panel has a use for it.
func (g *Guide) isEnter(stroke keymap.Stroke, focus panel.Name) bool {
	return stroke.Name == "enter" && (focus == g.Panels()[0] || focus == panel.GuideName)
}

// Act implements [panel.Panel].
func (g *Guide) Act(action string, _ *panel.View) panel.Request {
	switch action {
	case "list.up":
		g.top--
	case "list.down":
		g.top++
	case "list.top", "list.page-up":
		g.top = 0
	case "list.bottom", "list.page-down":
		g.showEnd()
	default:
		request := g.activity.act(action)
		if g.cue == nil {
			g.cue = &sandbox.Cue{KeepDrawer: true} // What the key has led to may be behind another panel.
		}
		return request
	}
	return panel.Request{}
}

// Script implements [sandbox.Guide].
func (g *Guide) Script() sandbox.Script { return g.activity.script() }

// Saved implements [sandbox.Guide].
func (g *Guide) Saved() { g.activity.saved() }

// HandIn implements [sandbox.Guide].
func (g *Guide) HandIn(path string) (contents string, err error) { return g.course.HandIn(path) }

// SetCode implements [sandbox.Guide].
func (g *Guide) SetCode(isShown, isEditing bool) { g.isBesideCode, g.isEditing = isShown, isEditing }

// Covers implements [sandbox.Guide].
func (g *Guide) Covers() bool { return g.activity.covers() }

// Close implements [sandbox.Guide].
func (g *Guide) Close() bool { return g.activity.close() }

// Hints implements [panel.Panel].
func (g *Guide) Hints() []panel.Hint { return g.activity.hints() }

// keyOf names the user's key for an action.
func (g *Guide) keyOf(action string) string {
	if key := g.course.keys.Key(action); key != "" {
		return panel.KeyLabel(key)
	}
	return "(no key for " + action + ")"
}

// goBack begins the step before this one, at its last page if it is a lesson.
func (g *Guide) goBack() panel.Request {
	previous, ok := g.course.Beside(g.step, -1)
	if !ok {
		return panel.Request{Say: "Nothing comes before this."}
	}
	lastPage := 0
	if previous.Lesson != nil {
		lastPage = len(previous.Lesson.Pages)
	}
	g.begin(previous, lastPage)
	return panel.Request{}
}
