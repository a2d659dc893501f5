package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// An aquarist is a user with a copy of the manual's sim to edit.
type aquarist struct {
	*user
	file, code string
}

func openAquarium(t *testing.T) *aquarist {
	t.Helper()
	return openCopyOf(t, "testdata/aquarium.ts")
}

func openCopyOf(t *testing.T, script string) *aquarist {
	t.Helper()
	a := &aquarist{file: filepath.Join(t.TempDir(), filepath.Base(script)), code: read(t, script)}
	a.store(t)
	a.user = openSpec(t, nil, launch.Spec{Sim: a.file}, 80, 24)
	return a
}

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("../../..", file))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func (a *aquarist) store(tb testing.TB) {
	tb.Helper()
	if err := os.WriteFile(a.file, []byte(a.code), 0o644); err != nil {
		tb.Fatal(err)
	}
}

// save replaces some of the sim's code, as an editor would.
func (a *aquarist) save(old, replacement string) *user {
	a.Helper()
	if !strings.Contains(a.code, old) {
		a.Fatalf("%q is not in the sim", old)
	}
	a.code = strings.Replace(a.code, old, replacement, 1)
	a.store(a)
	a.deliver(savedMsg{a.Sandbox})
	return a.settle()
}

func TestSavingReloadsAndABrokenSaveLeavesTheLastGoodVersion(t *testing.T) {
	a := openAquarium(t)
	a.enter(":goto 3")
	a.save("const GLASS", "const const").press(".").sees("does not load", "aquarium.ts:11", "frame 4")
	a.code = strings.Replace(a.code, "-300, 150", "-300, 123", 1)
	a.save("const const", "const GLASS").sees("Reloaded").misses("does not load")
	a.press("$").sees("frame 4").holds("Goldie.Fish.depth", 123)
}

func TestASaveThatThrowsShowsItsLog(t *testing.T) {
	openAquarium(t).save("const GLASS", "console.log('rooms', 6 * 7); throw new Error('no door'); const GLASS").sees("rooms 42", "no door")
}

func TestAReloadCanKeepTheWorld(t *testing.T) {
	a := openAquarium(t)
	a.enter(":goto 74").holds("Goldie.Transform.position.y", -240).press("E ctrl+k").sees("r: replay", "k: keep the world")
	a.press("k").sees("kept the world of frame 74", "Inspector: Goldie").holds("Goldie.Transform.position.y", -240)
	a.press(". , ,").sees("frame 73").holds("Goldie.Transform.position.y > 239", true).press("$").sees("frame 75")
	// A save replays all the same, and under this code Goldie is never sent back down.
	a.save(".with(Velocity)", ".with(Bubble)").sees("replayed to frame 75").holds("Goldie.Transform.position.y > 240", true)
}

func TestABuiltInSimHasNothingToReload(t *testing.T) {
	open(t, yard, 80, 24).press("ctrl+k").sees("no files to reload")
}

func TestTheFirstStepBackSaysWhyThePastRunsAgain(t *testing.T) {
	u := open(t, sims.Sim{Name: "hidden", Build: func(app *ecs.App, _ sims.Params) error {
		count := 0
		app.AddSystem(func(harvest ecs.ResMut[Harvest]) {
			count++
			harvest.Get().Apples = count
		}, ecs.Named("count"))
		return nil
	}}, 140, 40)
	u.press(". . .").misses("reruns").press(",").sees("Going back reruns the sim: ").press(",").misses("reruns")
	u.press("?").sees("Going back")
	open(t, yard, 140, 40).press(". . ,").misses("reruns")
}

const goldie, intruder = "    fish('Goldie'", "    spawn('Rock', 0, 0, '#', color(1, 1, 1));\n    fish('Goldie'"

func TestTheSelectionFollowsItsEntityAcrossAReload(t *testing.T) {
	a := openAquarium(t)
	a.enter(":goto 5").press("E V").sees("Inspector: Goldie 1v1", "following Goldie 1v1")
	a.save(goldie, intruder).sees("Inspector: Goldie 2v1", "following Goldie 2v1", "[><>]")
	a.save("fish('Goldie'", "// fish('Goldie'").sees("The selected entity was not found").misses("Inspector: ").misses("following")
}

func TestTheSelectionFollowsTwoReloadsInARow(t *testing.T) {
	a := openAquarium(t)
	a.press("E")
	a.code = strings.Replace(a.code, goldie, intruder, 1)
	a.store(t)
	a.deliver(savedMsg{a.Sandbox})
	job := a.Work(a.now)
	a.deliver(savedMsg{a.Sandbox})
	a.deliver(job())
	a.settle().sees("Inspector: Goldie 2v1")
}

func TestAnAreaThatOnlyChangedItsIdHasNoGhost(t *testing.T) {
	a := openAquarium(t)
	a.save("'░'.repeat(40)", "'.'")
	a.save(goldie, "    commands.spawn('Reef').insert(Transform).insert(Sprite, { size: { x: 200, y: 200 } });\n"+goldie)
	a.save("    commands.spawn('Reef')", "    commands.spawn('Nobody');\n    commands.spawn('Reef')")
	a.press("X").sees("ghosts", "███").misses("░")
}

func TestSavingTheWorldNeverReplacesTheScript(t *testing.T) {
	a := openAquarium(t)
	a.press("ctrl+s").enter(a.file).sees("aquarium.ts")
	if code, err := os.ReadFile(a.file); err != nil || string(code) != a.code {
		t.Errorf("the script has changed (%v):\n%s", err, a.screen)
	}
}

func TestAReloadComesBackToTheSameRow(t *testing.T) {
	a := openAquarium(t)
	a.press(". > ' '").sees("in move, row 2 of 9")
	a.save("const GLASS = 460", "const GLASS = 400").sees("Reloaded", "frame 2 in move, row 2 of 9")
}

func TestAPlotFollowsItsEntityAcrossAReload(t *testing.T) {
	a := openAquarium(t)
	a.screen = canvas.New(140, 40)
	a.enter(":goto 5").enter(`:plot entity("16v1").Velocity.linear.y, Time.frameCount`)
	a.sees(`"16v1").Velocity.linear.y 115`)
	a.save(goldie, intruder).sees(`"17v1").Velocity.linear.y 115`, "2 Time.frameCount").misses("axis of")
	a.save("i < 6", "i < 0").sees("A plot's entity was not found").misses("╭ Plots")
}

func TestAnOldLoadErrorGoesWhileTheNextSaveReplays(t *testing.T) {
	a := openAquarium(t)
	a.save("const GLASS", "const const").sees("does not load")
	a.deliver(savedMsg{a.Sandbox})
	job := a.Work(a.now)
	a.Draw(a.screen, a.now)
	a.misses("does not load")
	a.deliver(job())
	a.settle().sees("does not load") // This save had the same mistake.
}

func TestTheEditorOpensABareNameBesideItsFile(t *testing.T) {
	project := t.TempDir()
	err := userfile.Create(project, map[string]string{"src/main.ts": "import './play';\n", "src/play.ts": "console.log('hop');\n"})
	if err != nil {
		t.Fatal(err)
	}
	u := openSpec(t, nil, launch.Spec{Sim: project}, 80, 24).press("*").sees("ctrl+o open a file")
	u.press("ctrl+o").sees("src/play.ts").enter("play.ts").sees("console.log('hop')").misses("new file")
	u.press("ctrl+o").enter("more.ts").sees("more.ts is a new file").write("1").press("esc")
	if !userfile.Exists(filepath.Join(project, "src/more.ts")) {
		t.Error("the new file is not beside the others")
	}
}

func TestTheResultOfACheckStaysOnTheScreen(t *testing.T) {
	u := open(t, sims.Sim{Name: "idle", Build: func(*ecs.App, sims.Params) error { return nil }}, 80, 24)
	u.press("p").wait(5).press("C").wait(400).sees("no problems")
}
