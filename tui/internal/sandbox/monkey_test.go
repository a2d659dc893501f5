package sandbox

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/invaders"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

var monkeys = flag.Int("monkeys", 2, "the number of seeds for each sim of TestMonkeys")

// TestMonkeys types and clicks at random, and then verifies the recording of all that. The
// seed also decides when ticks come and jobs end, which no terminal allows.
func TestMonkeys(t *testing.T) {
	known := []sims.Sim{playground.Sim, orbits.Sim, invaders.Sim, fort}
	for _, sim := range []string{"playground", "orbits", "invaders", "fort", openAquarium(t).file} {
		for seed := range *monkeys {
			t.Run(fmt.Sprintf("%s-%d", filepath.Base(sim), seed), func(t *testing.T) {
				recording := filepath.Join(t.TempDir(), "monkey.esrec")
				m := newMonkey(openSpec(t, known, launch.Spec{Sim: sim, Record: recording}, 80, 24), rand.New(rand.NewPCG(uint64(seed), 0)))
				for range 1000 {
					m.act()
					m.letTimePass()
				}
				m.finishJob()
				if err := cmp.Or(m.session.Close(), verify(t, known, recording)); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// verify runs a recording straight through, which must give all the hashes that its run had.
func verify(t *testing.T, known []sims.Sim, recording string) error {
	replay, err := launch.Launcher{Sims: known}.Load(launch.Spec{Recording: recording})
	if err != nil {
		return err
	}
	return replay.Recording.Verify(t.Context(), replay.Build, nil)
}

type monkey struct {
	*user
	*rand.Rand
	keys []string
	// job is the one that is out.
	job tea.Cmd
}

func newMonkey(u *user, dice *rand.Rand) *monkey {
	m := &monkey{user: u, Rand: dice}
	// Without a slash, the console cannot save outside the test's folder. The other
	// actions would replace the recording or the script, take long, or swallow the keys that follow.
	changes := map[string][]string{"list.filter": {"|"}, "record": {}, "check": {}, "continue": {}, "capture": {}, "screenshot": {}, "edit": {}}
	var err error
	m.Sandbox.keys, err = m.Sandbox.keys.Rebind(changes)
	if err != nil {
		u.Fatal(err)
	}
	m.keys = strings.Fields("w a s d space space y" + strings.Repeat(" p . , < > ' ; ( ) ^ R U space tab enter esc", 3))
	for _, binding := range m.Sandbox.keys {
		m.keys = append(m.keys, binding.Keys...)
	}
	return m
}

var monkeyLines = []string{
	"goto 3", "goto 40", "goto 150", "step fixed 5", "back system 9", "break error", "break walk", "delete 1", "continue 20", "reverse", "diff",
	"spawn", "compare", "compare 30fps", "watch Time.elapsed", "despawn Player", "disable walk", "why Time.elapsed", "query Transform",
	"set Player.Transform.position.x = 1e308 * 10", "set Camera.Camera.orthoSize = 0", "insert Camera Sprite", "story Camera",
}

func (m *monkey) act() {
	width, height := m.screen.Size()
	gesture := keymap.Gesture{Button: ecs.MouseLeft, X: m.IntN(width), Y: m.IntN(height)}
	switch roll := m.IntN(100); {
	case roll < 80:
		m.deliver(stroke(m.keys[m.IntN(len(m.keys))]))
	case roll < 90:
		for _, gesture.Kind = range []ecs.InputKind{ecs.Press, ecs.Release} {
			m.deliver(gesture)
		}
	case roll < 94:
		gesture.Kind, gesture.WheelY = []ecs.InputKind{ecs.Point, ecs.Scroll}[m.IntN(2)], m.IntN(3)-1
		m.deliver(gesture)
	case roll < 98:
		m.session.Exec(monkeyLines[m.IntN(len(monkeyLines))], m.now)
	default:
		m.screen = canvas.New(1+m.IntN(160), 1+m.IntN(50))
	}
}

// letTimePass ticks, draws and runs jobs in any order that the shell could.
func (m *monkey) letTimePass() {
	for m.IntN(3) > 0 {
		switch m.IntN(8) {
		case 0:
			ticks := 1 + m.IntN(5)
			m.now = m.now.Add(session.Tick * time.Duration(ticks))
			m.deliver(session.Ticks(ticks))
		case 1:
			m.Draw(m.screen, m.now)
		default:
			m.finishJob()
		}
		if m.job == nil {
			m.job = m.Work(m.now)
		}
	}
}

func (m *monkey) finishJob() {
	if job := m.job; job != nil {
		m.job = nil
		m.deliver(job())
	}
}
