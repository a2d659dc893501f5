package sandbox

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

func TestEveryActionIsBound(t *testing.T) {
	keys := keymap.DefaultBindings()
	for action := range actions {
		if keys.Key(action) == "" {
			t.Errorf("%s has no key", action)
		}
	}
	for _, binding := range keys {
		if actions[binding.Action] == nil && !strings.Contains(binding.Action, ".") && binding.Group != "Lessons" {
			t.Errorf("%s does nothing", binding.Action)
		}
	}
}

func TestSystemsPanel(t *testing.T) {
	u := open(t, yard, 140, 40).press("tab").sees("seen by fall", "(o)", "reads Falling", "writes Transform")
	u.press("K").sees("only within FixedUpdate")
	u.press("J").sees("land", "after fall", "fall")
	if u.session.Status().Undoable != 0 {
		t.Error("a move against a constraint was made")
	}
	u.press("esc esc tab d . .").sees("fall off").holds("Apple.Transform.position.y", 100)
	u.press("d down down J .")
	if u.find("✓ tally").Y > u.find("✓ walk").Y {
		t.Errorf("walk did not move:\n%s", u.screen)
	}
	u.press("s").sees("Source: walk", "▶ func walk(")
	u.press("up").sees("▶ func tally(")
	u.press("esc esc E tab / w enter x").sees("Legs")
}

func TestCheckFillsInTheVerdictsOnUndeclaredOrder(t *testing.T) {
	type Count struct{ Value int }
	u := open(t, sims.Sim{Name: "race", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(func(count ecs.ResMut[Count]) { count.Get().Value++ }, ecs.Named("add"))
		app.AddSystem(func(count ecs.ResMut[Count]) { count.Get().Value = count.Get().Value * 2 % 1001 }, ecs.Named("double"))
		return nil
	}}, 140, 40)
	u.press("tab").sees("add ↕?", "double ↕?", "order with double is undeclared")
	u.press("C").sees("add ↕!", "matters")
	u.enter(":check show 1").sees("ghosts").press("X").misses("· ghosts")
	u.enter(":compare swap add double").sees("ghosts with add and double swapped")
}

func TestBreakpoints(t *testing.T) {
	u := open(t, yard, 140, 40).press("}").sees("No stop is set")
	u.press("tab down down b p").wait(5).sees("paused", "●▶ walk", "frame 1")
	u.press("} }").sees("frame 3").press("{").sees("frame 2")
	u.mouse(ecs.Press, u.find("●▶ walk")).misses("●▶").press("p").wait(5).sees("playing")
}

func TestAStopOnAConditionNeedsNoConsole(t *testing.T) {
	u := open(t, yard, 80, 24).press("!").sees("stop when").enter("Time.frameCount == 7").press("}").sees("frame 7")
	u.press("ctrl+x }").sees("No stop is set")
}

func TestTheKeyThatSetsAStopDeletesItToo(t *testing.T) {
	for reach, key := range map[string]string{"tab": "b", "tab tab tab": "b", "tab tab tab up": "e", "E tab tab down down": "b"} {
		u := open(t, yard, 80, 24).enter(":goto 12").press(reach)
		for _, want := range []int{1, 0} {
			if stops := u.press(key).session.Status().Stops; len(stops) != want {
				t.Errorf("after %s and %s the stops are %v, want %d", reach, key, stops, want)
			}
		}
	}
}

func TestEventsSayWhoSentAndWhoRead(t *testing.T) {
	u := open(t, yard, 140, 40).enter(":goto 10").sees("land sent Thud (unread)", "removed Falling from Apple")
	u.enter(":goto 30").sees("sent Thud → tally", "read Thud ← land")
	u.press("tab tab tab f").sees("only events").misses("removed")
	u.press("f f f f f /").enter("falling").misses("Thud")
	u.press("/ backspace ctrl+u enter f home enter").sees("frame 10", "after land", "sent by land in frame 10")
	u.press("end b }").sees("frame 25")
}

func TestEventsFoldRepeatsAndFloods(t *testing.T) {
	u := open(t, sims.Sim{Name: "noisy", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(func(log ecs.Log) { log.Printf("tick \x1b[2J") }, ecs.Named("a"))
		app.AddSystem(func(commands ecs.Commands) {
			for range 100 {
				commands.Spawn()
			}
		}, ecs.Named("b"))
		app.AddSystem(func() { panic("boom") }, ecs.Named("c"))
		return nil
	}}, 140, 40)
	u.enter(":goto 20").sees(`tick \x1b[2J ×20`, "spawned 2,000 entities", "boom ×20", "1 error", "✗ c failed")
	u.press("tab tab tab up right").sees("spawned entity").misses("spawned 2,000 entities")
}

func TestInspectorEdits(t *testing.T) {
	u := open(t, yard, 140, 40).press("E tab tab down down enter").enter("6 * 7").holds(farmerX, 42).sees("U undo")
	u.press("e").enter(`"far"`).holds(farmerX, 42).sees("number")
	u.press("esc i").write("fal").press("tab enter").holds(`count("Falling")`, 4)
	u.clickOn("Legs").press("x").holds(`count("Legs")`, 0)
	u.press("n").enter("Legs").holds(`count("Legs")`, 1)
	u.press("esc /").enter("farm").press("end x").holds(`count("Sprite")`, 3)
	u.press("U U U U U").holds(farmerX, 0).holds(`count("Sprite")`, 5)
}

func TestInspectorTellsWhoWroteAValue(t *testing.T) {
	u := open(t, yard, 140, 40).press(". d . . E").sees("10 → 20 walk")
	u.press("d . . tab tab down down").sees("written by walk, frame 3")
	u.press("w").sees("frame 3, walk: " + farmerX)
	u.press("v").sees("frame 3", "▶ walk").press(">").sees("after walk", "10 → 20")
	u.press("b {").sees("frame 2", "0 → 10")
	u.press("s").sees("settle")
}

func TestGhostsNameTheFirstDifference(t *testing.T) {
	u := open(t, yard, 140, 40).enter(":goto 5").press("^").enter(":set Apple.Falling.speed = 1").sees("new future")
	u.press("X . .").sees("ghosts", "is 1, and was 10").press("X").misses("was 10")
}

func TestTablesFollowAnEntity(t *testing.T) {
	u := open(t, yard, 140, 40).press("E E E T").sees("3 archetypes", "3 rows")
	u.enter(":goto 10").sees("4 archetypes", "moved to the table without Falling", "▶ Apple 3v1")
}

func TestConsole(t *testing.T) {
	u := open(t, yard, 80, 24).write(":print Farmer.Le").press("tab").write(".stride").press("enter").sees("10")
	u.press(": w tab").sees("watch where why").press("tab tab enter").sees("frame 0, Startup")
	u.press(": up up").sees(":print Farmer.Legs.stride").press("down down").misses(":where").press("esc")
	u.enter(":stpe").sees("╭ Console", `Did you mean "step"?`, "^^^^")
	u.deliver(terminal.PasteMsg("step 2\nstep 3\n"))
	u.settle().sees("frame 0").press("enter").sees("frame 5")
}

func TestTheMouseReachesActions(t *testing.T) {
	u := open(t, yard, 80, 24).clickOn(". frame").sees("frame 1")
	u.clickOn("? help").clickOn("one system forwards").sees("▶ land")
	u.clickOn("paused").sees("playing")
	u.clickOn("Events").clickOn("Events").misses("╭ World")
}

func TestQuitAsksOnlyAboutUnrecordedEdits(t *testing.T) {
	if !open(t, yard, 80, 24).press(". q").hasQuit() {
		t.Error("q did not quit")
	}
	u := open(t, yard, 80, 24).burst("M q").sees("Quit anyway?").press("n")
	if u.hasQuit() || !u.press("q y").hasQuit() {
		t.Error("the answer was not heeded")
	}
	u = open(t, yard, 80, 24).press("M q ctrl+r").enter(filepath.Join(t.TempDir(), "a b.esrec")).sees("● rec")
	if !u.press("q").hasQuit() {
		t.Errorf("q asked about recorded edits:\n%s", u.screen)
	}
}

func TestCaptureGivesTheSimEveryKey(t *testing.T) {
	open(t, yard, 140, 40).press("` p q ` .").sees("down: KeyP KeyQ", "paused")
}

// A Bit is one of ten tags, whose combinations make up to 1,024 tables.
type Bit[N any] struct{}

var bits = []any{
	Bit[[0]int]{}, Bit[[1]int]{}, Bit[[2]int]{}, Bit[[3]int]{}, Bit[[4]int]{},
	Bit[[5]int]{}, Bit[[6]int]{}, Bit[[7]int]{}, Bit[[8]int]{}, Bit[[9]int]{},
}

func crowded(entities, tables, systems int) sims.Sim {
	return sims.Sim{Name: "crowd", Build: func(app *ecs.App, _ sims.Params) error {
		for i := range entities {
			components := []any{ecs.Name{Value: fmt.Sprint("n", i)}, Legs{1}}
			for place, bit := range bits {
				if i%tables>>place&1 == 1 {
					components = append(components, bit)
				}
			}
			app.World().Spawn(components...)
		}
		for i := range systems {
			app.AddSystem(func() {}, ecs.Named(fmt.Sprint("s", i)))
		}
		return nil
	}}
}

func TestLongListsArePagedAndSearchable(t *testing.T) {
	u := open(t, crowded(1000, 1, 500), 80, 24).press("tab end up").sees("s499").press("/").enter("s250").sees("s250")
	u.press("tab Z end").clickOn("more entities").sees("n200", "earlier entities")
	u.press("/").enter("n987").sees("n987 988v1").press("/").enter("12v1").sees("n11 12v1")
	u.press("esc T Z").sees("1,000 rows").misses("n3 ").press("enter end").sees("n999")
}

func TestRandomUseOfAnAwkwardWorld(t *testing.T) {
	awkward := yard
	awkward.Plots = []string{farmerX, "nonsense", "Odd.Transform.position.x"}
	awkward.Build = func(app *ecs.App, params sims.Params) error {
		app.World().Spawn(ecs.Name{Value: "Odd"}, scene.At(math.Inf(1), math.NaN()), Falling{1e308})
		app.World().Spawn(ecs.Name{Value: "宽\x1b]0;x\a\n"}, scene.At(0, 0), Legs{})
		app.World().Spawn()
		return yard.Build(app, params)
	}
	var keys []string
	for _, binding := range keymap.DefaultBindings() {
		if !slices.Contains([]string{"suspend", "continue", "check", "capture"}, binding.Action) {
			keys = append(keys, binding.Keys[0])
		}
	}
	for seed, sim := range []sims.Sim{awkward, awkward, awkward, {Name: "empty", Build: func(*ecs.App, sims.Params) error { return nil }}} {
		random, u := rand.New(rand.NewPCG(uint64(seed), 1)), open(t, sim, 80, 24)
		for range 400 {
			switch width, height := u.screen.Size(); random.IntN(20) {
			case 0:
				u.screen = canvas.New(random.IntN(130), random.IntN(36))
			case 1, 2, 3:

				u.mouse([]ecs.InputKind{ecs.Press, ecs.Point, ecs.Release}[random.IntN(3)], image.Pt(random.IntN(width+1), random.IntN(height+1)))
			case 4:
				u.press("esc").wait(1)
			case 5, 6, 7:
				// Several keys and a click can come between two pictures.
				for range 4 {
					u.deliver(stroke(keys[random.IntN(len(keys))]))
					for job := u.Work(u.now); job != nil; job = u.Work(u.now) {
						u.deliver(job())
					}
				}
				u.mouse(ecs.Press, image.Pt(random.IntN(width+1), random.IntN(height+1)))
			default:
				u.press(keys[random.IntN(len(keys))])
			}
			if strings.ContainsAny(u.screen.String(), "\x1b\a") {
				t.Fatalf("a control code reached the screen:\n%q", u.screen)
			}
		}
	}
}

func TestATinyChangeIsNotRoundedAway(t *testing.T) {
	creep := sims.Sim{Name: "creep", Build: func(app *ecs.App, _ sims.Params) error {
		app.World().Spawn(scene.At(1.5, 0))
		app.AddSystemToSchedule(ecs.First, func(all ecs.Query1[ecs.Mut[scene.Transform]]) {
			for _, row := range all.All() {
				row.Get().Position.X += 0.00001
			}
		})
		return nil
	}}
	open(t, creep, 140, 40).press(">").sees("1.5 → 1.50001")
}

func TestGhostsEndWithTheFutureThatTheyShow(t *testing.T) {
	u := open(t, yard, 80, 24).press("X").misses("hide ghosts")
	u.press(". . , M X").sees("hide ghosts").press("X").misses("hide ghosts")
}
