package sandbox

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A user drives a sandbox as the shell would, with a clock of its own and jobs run on the spot.
type user struct {
	testing.TB
	*Sandbox
	screen canvas.Canvas
	now    time.Time
	// sent holds what the sandbox's commands have returned.
	sent []tea.Msg
}

func open(tb testing.TB, sim sims.Sim, width, height int) *user {
	return openSpec(tb, []sims.Sim{sim}, launch.Spec{Sim: sim.Name}, width, height)
}

func openSpec(tb testing.TB, known []sims.Sim, spec launch.Spec, width, height int) *user {
	tb.Helper()
	return openWith(tb, known, spec, session.Options{Folder: tb.TempDir()}, width, height)
}

func openWith(tb testing.TB, known []sims.Sim, spec launch.Spec, options session.Options, width, height int) *user {
	tb.Helper()
	run, err := settings.Default().Launcher(known...).Load(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return openRun(tb, run, options, width, height)
}

func openRun(tb testing.TB, run *launch.Run, options session.Options, width, height int) *user {
	tb.Helper()
	options.HoldTime = keymap.DefaultHoldTime
	s, err := session.Open(tb.Context(), run, options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = s.Close() })
	u := &user{TB: tb, screen: canvas.New(width, height), now: time.Unix(0, 0)}
	u.Sandbox = New(s, Options{Keys: keymap.DefaultBindings(), Paused: true, Untimed: true}, theme.New(theme.Dark, 0), u.now)
	return u.settle()
}

func (u *user) deliver(msg tea.Msg) {
	if cmd := u.Update(msg, u.now); cmd != nil {
		u.sent = append(u.sent, cmd())
	}
}

// settle runs jobs and draws until there is nothing left to do.
func (u *user) settle() *user {
	for {
		job := u.Work(u.now)
		if job == nil {
			u.Draw(u.screen, u.now)
			job = u.Work(u.now)
			if job == nil {
				return u
			}
		}
		u.deliver(job())
	}
}

func stroke(name string) keymap.Stroke {
	if runes := []rune(name); len(runes) == 1 {
		return keymap.NewStroke(tcell.NewEventKey(tcell.KeyRune, runes[0], 0), keymap.Typed, 0)
	}
	return keymap.Stroke{Name: name}
}

// press takes keys separated by spaces, and waits after each.
func (u *user) press(keys string) *user {
	for name := range strings.FieldsSeq(keys) {
		u.deliver(stroke(name))
		u.settle()
	}
	return u
}

// burst sends keys while a job is out, and only then lets the sandbox get on.
func (u *user) burst(keys string) *user {
	u.deliver(stroke("."))
	job := u.Work(u.now)
	for name := range strings.FieldsSeq(keys) {
		u.deliver(stroke(name))
	}
	u.deliver(job())
	return u.settle()
}

func (u *user) write(line string) *user {
	for _, char := range line {
		u.deliver(stroke(string(char)))
	}
	return u.settle()
}

func (u *user) enter(line string) *user { return u.write(line).press("enter") }

func (u *user) wait(ticks int) *user {
	for range ticks {
		u.now = u.now.Add(session.Tick)
		u.deliver(session.Ticks(1))
		u.settle()
	}
	return u
}

// find returns the cell at which some text begins.
func (u *user) find(words string) image.Point {
	u.Helper()
	for y, line := range strings.Split(u.screen.String(), "\n") {
		if before, _, found := strings.Cut(line, words); found {
			return image.Pt(text.Width(before), y)
		}
	}
	u.Fatalf("%q is not on the screen:\n%s", words, u.screen)
	return image.Point{}
}

func (u *user) mouse(kind ecs.InputKind, at image.Point) *user {
	u.deliver(keymap.Gesture{Kind: kind, Button: ecs.MouseLeft, X: at.X, Y: at.Y})
	return u.settle()
}

func (u *user) clickOn(words string) *user {
	u.Helper()
	at := u.find(words)
	return u.mouse(ecs.Press, at).mouse(ecs.Release, at)
}

// shows ignores how many spaces stand between words.
func (u *user) shows(words string) bool {
	return strings.Contains(strings.Join(strings.Fields(u.screen.String()), " "), words)
}

func (u *user) sees(all ...string) *user {
	u.Helper()
	for _, words := range all {
		if !u.shows(words) {
			u.Fatalf("%q is not on the screen:\n%s", words, u.screen)
		}
	}
	return u
}

func (u *user) misses(words string) *user {
	u.Helper()
	if u.shows(words) {
		u.Fatalf("%q is on the screen:\n%s", words, u.screen)
	}
	return u
}

// holds checks the value of a console expression.
func (u *user) holds(expression string, want any) *user {
	u.Helper()
	u.session.Exec("print "+expression, u.now)
	outcome, _ := u.session.Finish(u.session.Work(u.now)(), u.now)
	if outcome.Answer != fmt.Sprint(want) {
		u.Fatalf("%s is %s (%v), want %v:\n%s", expression, outcome.Answer, outcome.Err, want, u.screen)
	}
	return u.settle()
}

func (u *user) hasQuit() bool {
	return len(u.sent) > 0 && u.sent[len(u.sent)-1] == tea.Quit()
}
