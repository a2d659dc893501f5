package sandbox

import (
	"image"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

func openBricks(t *testing.T, width, height int) *user {
	t.Helper()
	return openSpec(t, nil, launch.Spec{Sim: "../../../testdata/bricks/bricks.ts"}, width, height)
}

func TestKeysAloneLeadFromThePlatformersFailedTestToTheLineThatLiftsThePlayer(t *testing.T) {
	keys, err := launch.ParseKeys("ArrowDown@2,Enter@4,KeyD@10-95,Space@80")
	if err != nil {
		t.Fatal(err)
	}
	u := openSpec(t, nil, launch.Spec{Sim: "../../../testdata/platformer", Keys: keys}, 80, 24).enter("G95")
	u.press("tab tab /").enter("Player").press("down enter down down down v")
	u.sees("frame 81", "59▶ position.y = (row + 1) * TILE + hh;", "right Rock (1)", "left Air (0)", "rock true")
}

func TestSourceDimsWhatTheCallHasPassedBy(t *testing.T) {
	u := openBricks(t, 140, 40).enter(":break line bricks.ts:37").press("}").sees("37▶●")
	styleAt := func(words string) canvas.Style {
		at := u.find(words)
		return u.screen.At(at.X, at.Y).Style
	}
	faint := styleAt("41   ")
	if styleAt("continue;") != faint || styleAt("WALL ||") == faint || styleAt("commands.despawn") == faint {
		t.Errorf("only continue should be dimmed:\n%s", u.screen)
	}
}

func TestABreakpointIsSetInTheGutterOrWithAKey(t *testing.T) {
	u := openBricks(t, 140, 40).press(`\`).sees("╭ Source: fly", "34▶")
	click := func(at image.Point) { u.mouse(ecs.Press, at).mouse(ecs.Release, at) }
	click(u.find("commands.despawn"))
	u.misses("41 ●").press("b").sees("41 ●").press("}").sees("frame 48", "41▶●").press("b").misses("41▶●")
	click(u.find("39    ").Add(image.Pt(1, 0)))
	u.sees("39 ●").press("{").sees("39▶●", "brick {column: 0}")
	u.press("down down down b").sees("no statement of a function begins at bricks.ts:42")
}

func TestSourceStepsOverAndOutOfCalls(t *testing.T) {
	u := openBricks(t, 80, 24).enter(":break line bricks.ts:28").press("} shift+tab").sees("Source: columnAt", "columnAt bricks.ts:28 ← fly bricks.ts:37")
	u.press("c").sees("37↳").press("i").sees("37▶").press("n").sees("38▶", "column = -0").press("u").sees("37▶")
	u.press(`\ o`).sees("38▶")
}

func TestALocalUnfoldsAndIsNoPartOfTheWorld(t *testing.T) {
	u := openBricks(t, 80, 24).press(`\ \ tab tab`).sees("Variables at this line", "▸ position")
	u.press("right down").sees("▾ position", "x -210").press("e").sees("belongs to a call")
}

func TestTheSlowestPacePlaysLinesAndEndsAtABreakpoint(t *testing.T) {
	u := openBricks(t, 140, 40).enter(":break line bricks.ts:36").press("- - - - - - - - - - - - - -").sees("1 line/s")
	u.press("p").wait(1).sees("line 34").wait(60).sees("line 35").wait(200).sees("line 36", "paused")
	open(t, yard, 140, 40).press("- - - - - - - - - - - - - -").sees("1 row/s").press(`\`).sees("docs/delve.md")
}

func TestABreakpointMovesWithItsLine(t *testing.T) {
	const truncates = "    return Math.trunc(across);\n"
	a := openCopyOf(t, "testdata/bricks/bricks.ts")
	a.enter(":break line bricks.ts:29 when across < 0").enter(":break line bricks.ts:41")
	a.save("function columnAt(x: number): number {\n", "// Two more lines.\nfunction columnAt(x: number): number {\n    x += 0;\n")
	a.press("}").sees("frame 48", "31▶● return Math.trunc").press("}").sees("43▶● commands.despawn")
	a.save(truncates, "    return Math.trunc(across + 0);\n").press("{").sees("31▶● return Math.trunc(across + 0)")
	a.save("commands.despawn(entity);", "").enter(":breaks").sees("bricks.ts:31 when across < 0").misses("2 break line")

	a.code = "// A line more, and the world is kept.\n" + a.code
	a.store(t)
	a.press("ctrl+k k").sees("Reloaded").enter(":breaks").sees("bricks.ts:32 when across < 0")
}
