package guide

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

const (
	// answerAction, with a digit after it, picks that answer.
	answerAction = "answer-"
	// retryAction opens the question again after a wrong answer.
	retryAction = "retry"
	// skipAction leaves a lesson that may be skipped, and skipKey does it.
	skipAction, skipKey = "skip", "s"
)

// A lesson is the activity of turning a lesson's pages.
type lesson struct {
	guide *Guide
	*lessons.Lesson
	// furthest is the index of the last page reached. Those before it have been passed.
	furthest int
	// wasDone is set if the learner has come back to it after finishing it, so every page is open.
	wasDone bool
	run     *launch.Run
	pageState
}

// pageState is what begins anew on each page.
type pageState struct {
	index   int
	attempt *lessons.Attempt
	// mistaken is set from a wrong answer until the learner asks to try again.
	// So running through the digits passes no question.
	mistaken bool
	// worldSeen is set once the page's world has been observed.
	worldSeen  bool
	excerpts   []excerpt
	shownError string
	// loadError is why the page's script, or the saved lesson, does not load.
	loadError error
	size      pageSize
	// files are found when they are first asked for.
	files sandbox.Script
}

// newLesson opens a page, counted from 1, or for 0 the page where the learner left off.
// Only a lesson that is being presented, or has been finished, opens at any page.
func newLesson(g *Guide, content *lessons.Lesson, page int) *lesson {
	l := &lesson{guide: g, Lesson: content, furthest: g.course.Place(content).Page}
	start := l.furthest
	if l.wasDone = page > 0 && g.course.Place(content).Done; g.course.presenting || l.wasDone {
		start = max(0, page-1)
	}
	l.turnTo(start, true)
	if content.Path != "" {
		g.onSave(filepath.Dir(content.Path), l.reload)
	}
	return l
}

func (l *lesson) page() format.Page { return l.Pages[l.index] }
func (l *lesson) isLast() bool      { return l.index == len(l.Pages)-1 }
func (l *lesson) panels() []string  { return l.page().Panels }
func (l *lesson) covers() bool      { return false }
func (l *lesson) close() bool       { return false }

func (l *lesson) saved() {}

// script returns that of a teacher's lesson. A built-in one is not on disk.
func (l *lesson) script() sandbox.Script {
	if l.Path == "" {
		return sandbox.Script{}
	}
	if l.files.Entry == "" {
		l.files.Folder, l.files.Entry = script.Locate(filepath.Join(filepath.Dir(l.Path), l.page().Setup.Script.Value))
	}
	l.files.Diagnosis = trace.DiagnosisOf(l.loadError)
	return l.files
}

func (l *lesson) canGoOn() bool {
	return l.attempt.Passed() || l.index < l.furthest || l.guide.course.presenting || l.wasDone
}

func (l *lesson) keep(place progress.Place) {
	if !l.guide.course.presenting {
		l.guide.course.Keep(l.Lesson, place)
	}
}

// turnTo shows a page, with a new run if it wants one or fresh is set.
func (l *lesson) turnTo(index int, fresh bool) {
	launcher := l.guide.course.launcher
	index = min(index, len(l.Pages)-1)
	l.furthest = min(max(l.furthest, index), len(l.Pages)-1)
	l.pageState = pageState{index: index, attempt: l.Attempt(index)}
	l.guide.cue, l.guide.top = &sandbox.Cue{}, 0
	l.keep(progress.Place{Page: l.furthest})
	if fresh || l.page().Fresh {
		run, err := launcher.LoadPage(l.Lesson, index)
		if err == nil {
			_, err = run.Build() // A script that throws as it loads compiles well enough.
		}
		if err != nil {
			l.loadError = err
			return
		}
		l.run, l.guide.cue.Run = run, run
		for _, line := range l.page().Setup.Lines {
			l.guide.cue.Lines = append(l.guide.cue.Lines, line.Value)
		}
	}
	l.shownError, l.loadError = l.ShownError(context.Background(), index, launcher.Script)
}

// reload reads a teacher's lesson and its script again, and starts the page afresh.
func (l *lesson) reload() panel.Request {
	saved, err := lessons.Open(l.Path)
	if err != nil {
		l.loadError, l.size = err, pageSize{}
	} else {
		l.Lesson = saved
		l.turnTo(l.index, true)
	}
	if l.loadError != nil {
		l.guide.showEnd()
		return panel.Request{}
	}
	return panel.Request{Say: "Reloaded. This page has started again."}
}

func (l *lesson) observe(timeline *debugger.Timeline, playing bool) (request panel.Request) {
	if l.loadError != nil {
		return request
	}
	if world := timeline.World(); !l.worldSeen {
		l.worldSeen, l.excerpts, l.size = true, excerptsOf(l.page(), l.run.Sim, world), pageSize{}
		if selection, err := l.Selection(l.index, world); err == nil {
			request.Reveal = &selection
		}
	}
	reached, trapped := l.attempt.Reached, l.attempt.Trapped
	l.attempt.Observe(timeline, playing)
	if l.attempt.Reached > reached || l.attempt.Trapped && !trapped {
		l.guide.cue = &sandbox.Cue{} // There is news, which a drawer may be covering.
		l.guide.showEnd()
	}
	if l.isLast() && l.attempt.Passed() {
		l.keep(progress.Place{Done: true})
	}
	return request
}

// claim takes the digits while there is a question, Enter to try again or to go on,
// and the key that skips unless the panel with the focus has a use for it.
func (l *lesson) claim(stroke keymap.Stroke, focus panel.Name) string {
	switch digit, err := strconv.Atoi(stroke.Name); {
	case err == nil && len(l.page().Answers) > 0:
		return answerAction + strconv.Itoa(digit)
	case stroke.Name == "enter" && l.mistaken:
		return retryAction
	case l.guide.isEnter(stroke, focus) && l.canGoOn():
		return "next-page"
	case stroke.Name == skipKey && l.Skip != "" && l.guide.course.keys.Action(stroke, string(focus)) == "":
		return skipAction
	}
	return ""
}

func (l *lesson) act(action string) panel.Request {
	switch action {
	case "next-page":
		return l.goOn()
	case "previous-page":
		if l.index == 0 {
			return panel.Request{Say: "This is the lesson's first page."}
		}
		l.turnTo(l.index-1, true)
	case "restart":
		l.turnTo(l.index, true)
		return panel.Request{Say: "This page has started again."}
	case "hint":
		if len(l.page().Hints) == 0 || l.attempt.Passed() {
			return panel.Request{Say: l.whatNow()}
		}
		l.attempt.Hint()
		l.guide.showEnd()
	case skipAction:
		return l.skip()
	case retryAction:
		l.mistaken = false
	default:
		if digit, err := strconv.Atoi(strings.TrimPrefix(action, answerAction)); err == nil {
			return l.pick(digit - 1)
		}
	}
	return panel.Request{}
}

func (l *lesson) pick(answer int) panel.Request {
	answers := l.page().Answers
	if l.mistaken {
		return panel.Request{Say: l.whatNow()}
	}
	if answer < 0 || answer >= len(answers) {
		return panel.Request{}
	}
	l.attempt.Pick(answer)
	l.mistaken = !l.attempt.Passed()
	place := progress.Place{Page: l.furthest}
	place.FirstTries[l.index] = progress.Wrong
	if answers[answer].Right {
		place.FirstTries[l.index] = progress.Right
	}
	l.keep(place)
	l.guide.showEnd()
	return panel.Request{}
}

func (l *lesson) goOn() panel.Request {
	switch {
	case !l.canGoOn():
		return panel.Request{Say: "Not yet. " + l.whatNow()}
	case !l.isLast():
		l.turnTo(l.index+1, l.loadError != nil)
		return panel.Request{}
	}
	l.keep(progress.Place{Done: true})
	return l.guide.goOn()
}

// skip goes past the lesson's exercises to the next lesson, or leaves for the menu.
func (l *lesson) skip() panel.Request {
	next, ok := l.guide.course.LessonAfter(l.guide.step)
	if !ok {
		l.guide.cue = &sandbox.Cue{Leave: true}
		return panel.Request{}
	}
	if !l.guide.course.presenting {
		l.guide.course.Begin(next.Lesson)
	}
	l.guide.begin(next, 0)
	return panel.Request{Say: "Skipped. The menu still has " + l.Name + "."}
}

func (l *lesson) whatNow() string {
	switch {
	case l.attempt.Passed():
		return "Press " + l.guide.keyOf("next-page") + " to go on."
	case l.mistaken:
		return "Read why that is wrong. Then press Enter to try again."
	case len(l.page().Answers) > 0:
		return "Press the digit of your answer."
	}
	return "The world has to reach the goal. " + l.guide.keyOf("restart") + " starts the page again."
}

func (l *lesson) hints() []panel.Hint {
	var hints []panel.Hint
	if l.canGoOn() {
		hints = append(hints, panel.Hint{Action: "next-page", Label: "go on"})
	}
	if !l.attempt.Passed() && len(l.page().Goals) > 0 {
		hints = append(hints, panel.Hint{Action: "hint", Label: "hint"}, panel.Hint{Action: "restart", Label: "restart"})
	}
	return hints
}
