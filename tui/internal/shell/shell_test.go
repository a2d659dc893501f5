package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/menu"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// A rig stands in for Bubble Tea and the terminal. It runs commands one at a time,
// and holds each tick back until it is asked for.
type rig struct {
	*testing.T
	shell    *Shell
	screen   string
	pictures int
	ticks    []tea.Msg
	quit     bool
}

// newRig needs a synctest bubble, in which a tick takes no time. The store may be nil.
func newRig(t *testing.T, store *kept.Store) *rig {
	sim := sims.Sim{Name: "dust", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddStartupSystem(func(commands ecs.Commands) { commands.Spawn() })
		return nil
	}}
	launcher := launch.Launcher{Sims: []sims.Sim{sim}, Store: store}
	r := &rig{T: t}
	items := []menu.Item{
		{Name: "dust", Load: func() (*launch.Run, error) { return launcher.Load(launch.Spec{Sim: "dust"}) }},
		{Name: "wreck", Load: func() (*launch.Run, error) { return nil, errors.New("it sank") }},
	}
	r.shell = New(t.Context(), r, Options{Settings: settings.Default(), Items: func() []menu.Item { return items }})
	t.Cleanup(func() { _ = r.shell.Close() })
	return r.send(tea.WindowSizeMsg{Width: 80, Height: 24})
}

func (r *rig) Show(c canvas.Canvas) { r.screen, r.pictures = c.String(), r.pictures+1 }
func (r *rig) Redraw()              {}

// send delivers all the messages before it runs any of their commands.
func (r *rig) send(messages ...tea.Msg) *rig {
	var commands []tea.Cmd
	for _, msg := range messages {
		_, cmd := r.shell.Update(msg)
		commands = append(commands, cmd)
	}
	r.run(commands)
	return r
}

func (r *rig) run(commands []tea.Cmd) {
	for _, cmd := range commands {
		if cmd == nil {
			continue
		}
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			r.run(msg)
		case session.Ticks:
			r.ticks = append(r.ticks, msg)
		case tea.QuitMsg:
			r.quit = true
		default:
			r.send(msg)
		}
	}
}

func (r *rig) press(keys string) *rig {
	var strokes []tea.Msg
	for name := range strings.FieldsSeq(keys) {
		strokes = append(strokes, keymap.Stroke{Name: name})
	}
	return r.send(strokes...)
}

func (r *rig) tick(n int) *rig {
	for range n {
		if len(r.ticks) > 1 {
			r.Fatalf("%d ticks are on their way", len(r.ticks))
		}
		ticks := r.ticks
		r.ticks = nil
		r.send(ticks...)
	}
	return r
}

func (r *rig) sees(words string) *rig {
	r.Helper()
	if r.tick(3); !strings.Contains(r.screen, words) {
		r.Fatalf("%q is not on the screen:\n%s", words, r.screen)
	}
	return r
}

func TestTheMenuPreviewsOpensAndGoesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, nil).sees("preview · 1 entit")
		r.press("down enter").sees("it sank")
		// The keys after Enter are for the sim, though it has yet to load.
		r.press("up enter . . .").sees("frame 3")
		r.press("esc").sees("esc back to dust").press("esc").sees("frame 3")
	})
}

func TestTheMenuHasHelp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, nil).press("?").sees("the one below").press("esc").sees("enter open")
		if strings.Contains(r.screen, "the one below") {
			t.Errorf("the help is still there:\n%s", r.screen)
		}
		r.press("? enter").sees("Systems")
	})
}

func TestQuittingFromTheMenuAsksAboutEdits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, nil).press("enter p M").press("esc").sees("drops your edits")
		if r.press("q").sees("Quit anyway?"); r.quit || !r.press("y").quit {
			t.Error("it did not wait for the answer, or did not heed it")
		}
	})
}

func TestOnePictureATickAndNoneWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, nil).press("enter p p p p p").tick(3)
		before := r.pictures
		r.press(strings.Repeat(". ", 500)).sees("frame 500")
		if drawn := r.pictures - before; drawn > 4 {
			t.Errorf("%d pictures in three ticks", drawn)
		}
		if len(r.ticks) > 0 {
			t.Error("it ticks while paused and untouched")
		}
	})
}

func TestTwoSandboxesShareNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		writable, unwritable := kept.NewStore(t.TempDir()), kept.NewStore(filepath.Join(os.DevNull, "runs"))
		one, other := newRig(t, writable), newRig(t, unwritable)
		one.press("enter p M . .")
		other.press("enter p M . . .").sees("frame 3").sees("not being kept")
		one.sees("frame 2")
		if runs := writable.List(); len(runs) != 1 || runs[0].Frame != 2 {
			t.Errorf("the store holds %+v", runs)
		}
		// Only a run that is not kept has anything to lose.
		if !one.press("q").quit || other.press("q").sees("Quit anyway?").quit {
			t.Errorf("q ended the kept run: %v, and the other: %v", one.quit, other.quit)
		}
	})
}

func TestARunThatOutgrowsItsLimitIsNoLongerCalledKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := kept.NewStore(t.TempDir())
		store.Limits.RunBytes = 1000
		r := newRig(t, store).press("enter p " + strings.Repeat(". ", 100)).sees("frame 100")
		if runs := store.List(); len(runs) != 1 || runs[0].Frame == 0 || runs[0].Frame == 100 {
			t.Errorf("the store holds %+v", runs)
		}
		r.press("M q").sees("Quit anyway?")
	})
}
