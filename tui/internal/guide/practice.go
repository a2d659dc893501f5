package guide

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// testAction, with a number after it, goes to where that test ended. With 0 it goes back to the learner's own run.
const testAction = "test-"

const noAnswer = "This exercise comes without its model answer, so there is no goal to show."

// debuggerPanels stand beside a test's run.
var debuggerPanels = []string{"world", "inspector", "systems", "events", "fixed"}

// A practice is the activity of solving an exercise. The tests run on the learner's
// files, in runs of their own, so nothing that is done in the sandbox counts towards them.
type practice struct {
	guide *Guide
	*study.Exercise
	workspace study.Workspace

	// files says where the learner's script is.
	files sandbox.Script
	// code is the learner's script as it was last saved, and run its last version that loaded.
	code excerpt
	run  *launch.Run
	// asOpened is the script as the exercise has found it.
	asOpened string
	// loadError is why the latest save does not load.
	loadError error
	// results are those of the latest save whose tests have ended, and testing is set until then.
	results     []estest.Result
	testing     bool
	stopTesting context.CancelFunc

	// onShow says whose run the other panels show.
	onShow runOnShow
	// chosen is the index of the test whose run that is.
	chosen int
	// hasLog is set once that run has logged, and hasProblem once it has warned or failed.
	hasLog, hasProblem bool
	// toSelect is the task's choice for the Inspector, until the world has it.
	toSelect string

	hintsShown int
	// answer is the model answer, while it is shown.
	answer *excerpt
	// lastAction lets a second press of a key confirm the first.
	lastAction string
	// width is that of the screen, and minHeight keeps the panel from shrinking at every save.
	width, minHeight int
	heightBesideCode int
}

type runOnShow uint8

const (
	ownRun runOnShow = iota
	testRun
	goalRun
)

func newPractice(g *Guide, e *study.Exercise) *practice {
	p := &practice{guide: g, Exercise: e, workspace: g.course.Workspace, run: g.course.launcher.Blank(e.Name), stopTesting: func() {}}
	p.show(ownRun, p.run, nil)
	p.loadError = p.workspace.Prepare()
	if p.loadError != nil {
		return p
	}
	p.files.Folder, p.files.Entry = script.Locate(p.path())
	g.onSave(p.workspace.Folder(e), p.load)
	p.load()
	return p
}

func (p *practice) path() string { return p.workspace.Path(p.Exercise) }

// passes reports whether the learner's files solve the exercise as they are now.
func (p *practice) passes() bool { return p.loadError == nil && study.Solves(p.results) }

// solved reports whether they have ever done so.
func (p *practice) solved() bool { return p.passes() || p.guide.course.Solved(p.Exercise) }

// saved forgets what the tests have said of the version before, so that no old tick stays on the screen.
func (p *practice) saved() {
	p.stopTesting()
	p.results, p.loadError, p.testing = nil, nil, true
}

// script shows the code beside the task, unless a test's run or the model answer needs the room.
func (p *practice) script() sandbox.Script {
	s := p.files
	s.Diagnosis, s.IsShown = p.diagnosis(), s.Entry != "" && p.onShow != testRun && p.answer == nil
	return s
}

// load reads the learner's files, plays them from the start, and then runs the tests.
func (p *practice) load() panel.Request {
	p.saved()
	ctx, stop := context.WithCancel(p.guide.ctx)
	p.stopTesting = stop
	launcher, path := p.guide.course.launcher, p.path()
	p.guide.start(ctx, func(context.Context) func() panel.Request {
		code, _ := os.ReadFile(path) // Loading says what is wrong with the file.
		run, err := loadScript(launcher, path)
		return func() panel.Request {
			p.code, p.asOpened, p.loadError = excerpt{code: string(code)}, cmp.Or(p.asOpened, string(code)), err
			if err != nil {
				p.testing, p.answer, p.guide.cue = false, nil, &sandbox.Cue{}
				p.guide.showEnd()
				return panel.Request{}
			}
			p.run = run
			p.show(ownRun, run, nil)
			p.test(ctx)
			return panel.Request{}
		}
	})
	return panel.Request{}
}

// loadScript also builds the sim once, since a script can compile and then throw as it loads.
func loadScript(launcher launch.Launcher, path string) (*launch.Run, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	run, err := launcher.Load(launch.Spec{Sim: absolute})
	if err == nil {
		_, err = run.Build()
	}
	return run, err
}

func (p *practice) test(ctx context.Context) {
	launcher := p.guide.course.launcher
	p.guide.start(ctx, func(ctx context.Context) func() panel.Request {
		results, err := p.workspace.Test(ctx, launcher, p.Exercise)
		return func() panel.Request {
			p.results, p.loadError, p.testing = results, err, false
			if p.isEdited() {
				p.guide.showEnd()
			}
			if !p.passes() {
				return panel.Request{}
			}
			p.guide.top, p.hintsShown = 0, 0
			if p.guide.course.presenting {
				return panel.Request{}
			}
			if err := p.guide.course.MarkSolved(p.Exercise); err != nil {
				return panel.Request{Say: "Solved, but " + err.Error()}
			}
			return panel.Request{}
		}
	})
}

// isEdited is false at the start of a later step too, whose stub is the learner's own work on the step before.
func (p *practice) isEdited() bool {
	return p.code.code != p.Stub && (p.Continues == "" || p.code.code != p.asOpened)
}

// show puts a run in the other panels. A test's stands still where its lines leave it.
func (p *practice) show(whose runOnShow, run *launch.Run, lines []string) {
	if whose != p.onShow {
		p.minHeight = 0
	}
	p.onShow, p.toSelect, p.hasLog, p.hasProblem = whose, p.Select.Value, false, false
	p.guide.cue = &sandbox.Cue{Run: run, Lines: lines, Play: whose != testRun}
}

func (p *practice) showTest(index int) panel.Request {
	if p.testing || index >= len(p.results) {
		return panel.Request{}
	}
	result := p.results[index]
	run, err := p.guide.course.launcher.Load(result.Spec)
	if err != nil {
		return panel.Request{Say: err.Error()}
	}
	p.show(testRun, run, result.Lines)
	p.chosen, p.answer = index, nil
	p.guide.showEnd()
	back := p.guide.keyOf("restart") + " goes back to your own run."
	if result.Passed() {
		return panel.Request{Say: "This is where the test ended. " + back}
	}
	p.toSelect, p.guide.cue.Reveal = "", result.Failure.Subject
	return panel.Request{Say: "The test failed here. " + back}
}

func (p *practice) toggleGoal() panel.Request {
	if p.onShow == goalRun {
		p.show(ownRun, p.run, nil)
		return panel.Request{}
	}
	if !p.HasAnswer() {
		return panel.Request{Say: noAnswer}
	}
	run, err := p.Goal(p.guide.course.launcher)
	if err != nil {
		return panel.Request{Say: "The model answer does not load: " + err.Error()}
	}
	p.show(goalRun, run, nil)
	p.answer = nil
	return panel.Request{}
}

func (p *practice) panels() []string {
	// Events need not repeat what the code shows.
	hasOtherProblem := p.hasProblem && !p.testing && p.diagnosis().Text == ""
	switch {
	case p.onShow == testRun:
		return debuggerPanels
	case (p.hasLog || hasOtherProblem) && !slices.Contains(p.Panels, "events"):
		return append(slices.Clone(p.Panels), "events")
	}
	return p.Panels
}

func (p *practice) observe(timeline *debugger.Timeline, _ bool) (request panel.Request) {
	wasQuiet := !p.hasLog && !p.hasProblem
	if !p.hasLog {
		notes, _ := timeline.Notes()
		p.hasLog = slices.ContainsFunc(notes, func(n trace.Note) bool { return n.Kind == trace.Logged })
	}
	p.hasProblem = len(timeline.Problems()) > 0
	// The panel that comes up for the learner's output is small, and all else in it would hide that.
	request.ShowOutput = wasQuiet && (p.hasLog || p.hasProblem) && p.onShow != testRun && !slices.Contains(p.Panels, "events")
	if p.toSelect == "" {
		return request
	}
	field := p.Select
	field.Value = p.toSelect
	if selection, err := field.Path(timeline.World()); err == nil {
		request.Reveal, p.toSelect = &selection, ""
	}
	return request
}

// claim takes the digits for the tests, and Enter to edit or, once they pass, to go on.
func (p *practice) claim(stroke keymap.Stroke, focus panel.Name) string {
	switch digit, err := strconv.Atoi(stroke.Name); {
	case err == nil && digit == 0:
		return testAction + "0"
	case err == nil && digit <= len(p.listedTests()) && len(p.results) > 0:
		return testAction + strconv.Itoa(p.listedTests()[digit-1]+1)
	case p.guide.isEnter(stroke, focus) && p.passes():
		return "next-page"
	case p.guide.isEnter(stroke, focus) && !p.testing && p.answer == nil:
		return "edit"
	}
	return ""
}

func (p *practice) covers() bool { return p.answer != nil }

// close closes the model answer, or else goes back from the goal or a test to the learner's own run.
func (p *practice) close() bool {
	switch {
	case p.answer != nil:
		p.answer, p.guide.top = nil, 0
	case p.onShow != ownRun:
		p.show(ownRun, p.run, nil)
	default:
		return false
	}
	return true
}

func (p *practice) act(action string) panel.Request {
	repeated := action == p.lastAction
	p.lastAction = action
	switch action {
	case "edit":
		return panel.Request{EditScript: true}
	case "hint":
		return p.nextHint()
	case "show-goal":
		return p.toggleGoal()
	case "model-answer":
		return p.toggleAnswer()
	case "start-again":
		return p.startAgain()
	case "restart", testAction + "0":
		p.show(ownRun, p.run, nil)
		p.answer = nil
	case "next-page":
		if !p.solved() && !repeated && !p.guide.course.presenting {
			return panel.Request{Say: "Not solved yet. Press " + p.guide.keyOf(action) + " again to leave it for later."}
		}
		return p.guide.goOn()
	case "previous-page":
		return p.guide.goBack()
	default:
		if number, err := strconv.Atoi(strings.TrimPrefix(action, testAction)); err == nil {
			return p.showTest(number - 1)
		}
	}
	return panel.Request{}
}

func (p *practice) nextHint() panel.Request {
	if len(p.Hints) == 0 {
		return panel.Request{Say: "This exercise has no hints. Press a test's digit to see where it fails."}
	}
	// After the last hint comes none, which gives the room back to the tests.
	p.hintsShown, p.answer = (p.hintsShown+1)%(len(p.Hints)+1), nil
	p.guide.showEnd()
	return panel.Request{}
}

func (p *practice) toggleAnswer() panel.Request {
	switch {
	case p.answer != nil:
		p.answer = nil
	case !p.HasAnswer():
		return panel.Request{Say: noAnswer}
	case !p.solved():
		return panel.Request{Say: "Solve it first. " + p.guide.keyOf("show-goal") + " shows what the model answer does."}
	default:
		p.answer, p.guide.cue = &excerpt{code: p.Answer}, &sandbox.Cue{}
	}
	p.guide.top = 0
	return panel.Request{}
}

func (p *practice) startAgain() panel.Request {
	kept, err := p.workspace.StartAgain(p.Exercise)
	if err != nil {
		return panel.Request{Say: err.Error()}
	}
	p.hintsShown, p.answer, p.guide.top = 0, nil, 0
	p.load()
	if kept == "" {
		return panel.Request{Say: "You have not changed your files yet."}
	}
	return panel.Request{Say: "Started again. Your version is in " + text.ShortPath(kept)}
}

func (p *practice) hints() []panel.Hint {
	return slices.DeleteFunc(p.usualHints(), func(hint panel.Hint) bool {
		return (hint.Action == "show-goal" || hint.Action == "model-answer") && !p.HasAnswer()
	})
}

func (p *practice) usualHints() []panel.Hint {
	switch {
	case p.answer != nil:
		return []panel.Hint{{Action: "model-answer", Label: "close"}, {Action: "next-page", Label: "go on"}, {Action: "edit", Label: "edit"}}
	case p.onShow == goalRun:
		return []panel.Hint{{Action: "show-goal", Label: "back to yours"}, {Action: "edit", Label: "edit"}}
	case p.passes():
		return []panel.Hint{
			{Action: "next-page", Label: "go on"}, {Action: "model-answer", Label: "model answer"}, {Action: "restart", Label: "replay"}, {Action: "hand-in", Label: "hand in"},
		}
	case p.onShow == testRun:
		return []panel.Hint{{Action: "edit", Label: "edit"}, {Action: "restart", Label: "your run"}, {Action: "back-system", Label: "back"}}
	}
	return []panel.Hint{
		{Action: "edit", Label: "edit"}, {Action: "hint", Label: "hint"}, {Action: "show-goal", Label: "goal"}, {Action: "restart", Label: "replay"},
	}
}
