package sandbox

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

// purses is a script whose named entities come after some number of others, so that their ids depend on it.
const purses = `import { Commands, Input, Mut, Query, Res, Sprite, Transform, addStartupSystem, addSystem, defineComponent, defineSystem } from 'esengine';
const Purse = defineComponent('Purse', { gold: 0, steps: 0 });
addStartupSystem(defineSystem([Commands()], (commands) => {
    for (let i = 0; i < %d; i++) commands.spawn();
    for (const name of ['Hero', 'Boss']) commands.spawn(name).insert(Purse).insert(Transform).insert(Sprite, { glyph: name[0] });
}, { name: 'setup' }));
addSystem(defineSystem([Res(Input), Query(Mut(Purse))], (input, purses) => {
    for (const [, purse] of purses) purse.steps += input.isKeyDown('KeyD') ? 100 : 1;
}, { name: 'walk' }));
`

// A carelessMonkey also does all that could lose a user's work.
type carelessMonkey struct {
	*monkey
	t      *testing.T
	script string
	store  *kept.Store
	// done counts each kind of upset, so that the test cannot pass by doing none.
	done map[string]int
}

func newCarelessMonkey(t *testing.T, seed int) *carelessMonkey {
	m := &carelessMonkey{t: t, script: filepath.Join(t.TempDir(), "purses.ts"), store: kept.NewStore(t.TempDir()), done: map[string]int{}}
	m.monkey = &monkey{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	m.writeScript()
	m.start(m.launcher().Load(launch.Spec{Sim: m.script}))
	return m
}

func TestAMonkeyNeverLosesAnEditOrAFrame(t *testing.T) {
	for seed := range *monkeys {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newCarelessMonkey(t, seed)
			upsets := map[string]func(){"reload": m.reload, "save": m.saveScene, "switch": m.switchSims, "kill": m.kill}
			names := slices.Sorted(maps.Keys(upsets))
			for round := range 24 {
				for range 20 {
					m.act()
					m.letTimePass()
				}
				m.work()
				m.session.Step(history.ByFrame, 1+m.IntN(5), m.now)
				m.session.Exec(fmt.Sprintf("set %s.Purse.gold = %d", []string{"Hero", "Boss"}[m.IntN(2)], 1+round), m.now)
				for range m.IntN(2) * m.IntN(10) {
					m.act()
				}
				name := names[(round+seed)%len(names)]
				before := m.work()
				upsets[name]()
				if after := m.work(); after != before {
					t.Fatalf("round %d, %s:\nbefore %s\nafter  %s\n%s", round, name, before, after, m.screen)
				}
				if status := m.session.Status(); status.Length > 0 && len(status.Edits) > 0 {
					m.done[name]++
				}
			}
			if len(m.done) != len(upsets) {
				t.Errorf("only these had work to lose: %v", m.done)
			}
		})
	}
}

// work lets all that was asked for finish, and then sums up what must not be lost.
func (m *carelessMonkey) work() string {
	m.finishJob()
	m.session.Pause(m.now)
	m.settle()
	m.session.Pause(m.now) // A key that had to wait may have begun to play again.
	m.settle()
	status := m.session.Status()
	summary := fmt.Sprintf("at %v of %d frames, edits in %v", status.Position, status.Length, status.Edits)
	world := m.session.View().World
	for _, name := range []string{"Hero", "Boss"} {
		purse, _ := world.Get(world.Find(name), "Purse")
		summary += fmt.Sprintf(", %s has %s", name, purse)
	}
	return summary
}

func (m *carelessMonkey) launcher() launch.Launcher {
	return launch.Launcher{Sims: []sims.Sim{yard}, Store: m.store}
}

// start opens a run in a new sandbox, and the monkey goes on there.
func (m *carelessMonkey) start(run *launch.Run, err error) {
	if err != nil {
		m.t.Fatal(err)
	}
	u := openRun(m.t, run, session.Options{Folder: filepath.Dir(m.script)}, 80, 24)
	m.monkey = newMonkey(u, m.Rand)
}

func (m *carelessMonkey) writeScript() {
	if err := os.WriteFile(m.script, fmt.Appendf(nil, purses, m.IntN(5)), 0o644); err != nil {
		m.t.Fatal(err)
	}
}

func (m *carelessMonkey) reload() {
	m.writeScript()
	m.deliver(savedMsg{m.Sandbox})
}

// saveScene aims at the script first, which must be refused, or the next reload would fail.
func (m *carelessMonkey) saveScene() {
	m.layers.closeAll()
	m.press("ctrl+s").enter(filepath.Base(m.script)).press("ctrl+s").enter("world.esscene")
}

func (m *carelessMonkey) switchSims() {
	m.close()
	m.start(m.launcher().Load(launch.Spec{Sim: yard.Name}))
	m.press(". M .")
	m.close()
	m.resume()
}

// kill goes on from what is on disk at this moment, without the sandbox having closed anything.
func (m *carelessMonkey) kill() {
	disk := m.t.TempDir()
	if err := os.CopyFS(disk, os.DirFS(m.store.Folder)); err != nil {
		m.t.Fatal(err)
	}
	m.store = kept.NewStore(disk)
	m.resume()
}

func (m *carelessMonkey) close() {
	if err := m.session.Close(); err != nil {
		m.t.Fatal(err)
	}
}

func (m *carelessMonkey) resume() {
	runs := m.store.List()
	latest := slices.IndexFunc(runs, func(run kept.Run) bool { return run.Source == m.script })
	if latest < 0 {
		m.t.Fatalf("the run is not among %v", runs)
	}
	m.start(m.launcher().Resume(runs[latest]))
}

func TestARunThatKeptItsWorldResumesWithLaterFramesAndEdits(t *testing.T) {
	m := newCarelessMonkey(t, 0)
	m.enter(":goto 5").enter(":set Hero.Purse.gold = 7").press("ctrl+k k").sees("kept the world")
	m.press(". .").enter(":set Boss.Purse.gold = 9").press(".")
	before := m.work()
	m.kill()
	if after := m.work(); after != before {
		t.Errorf("before %s\nafter  %s\n%s", before, after, m.screen)
	}
}
