package guide_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/guide"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
)

// A learner has only the keys and the screen of the real Bubble Tea program, at 80×24.
// It lives in a synctest bubble, so that seconds of play take no time.
type learner struct {
	*testing.T
	program *tea.Program
	picture canvas.Canvas
	ended   chan struct{}
}

func (l *learner) Show(c canvas.Canvas) { l.picture = c }
func (l *learner) Redraw()              {}

// sit opens a lesson, or the menu if that is nil.
func sit(t *testing.T, chosen settings.Settings, progress string, lesson *lessons.Lesson) *learner {
	return sitAt(t, chosen, progress, study.NewWorkspace(study.BuiltIn(), t.TempDir()), study.Step{Lesson: lesson}, 0)
}

// sitAt opens a step of a course, or the menu for the zero Step.
func sitAt(t *testing.T, chosen settings.Settings, progress string, workspace study.Workspace, step study.Step, page int) *learner {
	launcher := chosen.Launcher()
	course := guide.NewCourse(study.NewLearner(workspace, progress), launcher, chosen.Keys)
	options := shell.Options{Items: func() []menu.Item { return course.ItemsAround(nil) }, Settings: chosen}
	if step != (study.Step{}) {
		var err error
		options.Session, err = session.Open(t.Context(), launcher.Blank(step.Name()), session.Options{HoldTime: chosen.HoldTime})
		if err != nil {
			t.Fatal(err)
		}
		options.Start = sandbox.Options{Guide: course.Open(step, page)}
	}
	l := &learner{T: t, ended: make(chan struct{})}
	model := shell.New(t.Context(), l, options)
	l.program = tea.NewProgram(model, tea.WithInput(nil), tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics())
	go func() {
		defer close(l.ended)
		if _, err := l.program.Run(); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		l.program.Quit()
		<-l.ended
		if err := model.Close(); err != nil {
			t.Error(err)
		}
		time.Sleep(time.Minute) // for the last tick, and a script's watchdog
	})
	l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return l
}

func (l *learner) send(messages ...tea.Msg) {
	for _, msg := range messages {
		l.program.Send(msg)
	}
	l.wait(4 * session.Tick)
}

func (l *learner) wait(d time.Duration) {
	// Sleeping alone would not tell the race detector that the test has finished reading the picture.
	l.program.Send(tea.FocusMsg{})
	time.Sleep(d)
	synctest.Wait()
}

var namedKeys = map[string]tcell.Key{
	"tab": tcell.KeyTab, "enter": tcell.KeyEnter, "esc": tcell.KeyEsc, "up": tcell.KeyUp, "down": tcell.KeyDown,
	"left": tcell.KeyLeft, "right": tcell.KeyRight, "end": tcell.KeyEnd, "backspace": tcell.KeyBackspace, "delete": tcell.KeyDelete,
	"ctrl+n": tcell.KeyCtrlN, "ctrl+g": tcell.KeyCtrlG, "ctrl+s": tcell.KeyCtrlS, "ctrl+y": tcell.KeyCtrlY,
}

// press takes words that are a key's name, a time to wait, or characters to type, with _ for Space.
func (l *learner) press(words string) {
	for word := range strings.FieldsSeq(words) {
		if d, err := time.ParseDuration(word); err == nil && d > 0 {
			l.wait(d)
		} else if key, ok := namedKeys[word]; ok {
			l.send(keymap.NewStroke(tcell.NewEventKey(key, 0, 0), keymap.Typed, 0))
		} else {
			var burst []tea.Msg
			for _, r := range strings.ReplaceAll(word, "_", " ") {
				burst = append(burst, keymap.NewStroke(tcell.NewEventKey(tcell.KeyRune, r, 0), keymap.Typed, 0))
			}
			l.send(burst...)
		}
	}
}

func (l *learner) screen() string { return strings.ReplaceAll(l.picture.String(), "\u00a0", " ") }

// guide returns the lowest panel.
func (l *learner) guide() string {
	screen := l.screen()
	return screen[strings.LastIndex(screen, "\n╭"):strings.LastIndex(screen, "╯")]
}

func (l *learner) expect(texts ...string) {
	l.Helper()
	for _, text := range texts {
		if !strings.Contains(l.screen(), text) {
			l.Fatalf("%q is not on the screen:\n%s", text, l.screen())
		}
	}
}

func (l *learner) click(text string) {
	l.Helper()
	l.expect(text)
	before, _, _ := strings.Cut(l.screen(), text)
	x, y := len([]rune(before[strings.LastIndex(before, "\n")+1:])), strings.Count(before, "\n")
	l.send(keymap.Gesture{Kind: ecs.Press, Button: ecs.MouseLeft, X: x, Y: y}, keymap.Gesture{Kind: ecs.Release, Button: ecs.MouseLeft, X: x, Y: y})
}
