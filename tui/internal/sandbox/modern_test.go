package sandbox

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

// siege stands at the end of frame 2, in which the wolves have come and the tower has aimed.
func siege(t *testing.T, width, height int) *user {
	return open(t, fort, width, height).write(" ").press(". .")
}

func TestStatesAreInTheHeaderAndTheirSystemsCanBeStepped(t *testing.T) {
	u := open(t, fort, 140, 40).sees("Phase: peace").write(" ").press(".").sees("Phase: peace → siege", "· howl")
	u.press(">").sees("Phase: siege", "▶ howl", "Phase: peace → siege, as begin asked")
	u.press(">").sees("✓ howl", "howl changed", "+ Wolf 2v1")
	u.press(". . . .").sees("· howl", "━┃━")
}

func TestASkippedSystemSaysWhichConditionWasFalse(t *testing.T) {
	open(t, fort, 140, 40).press(".").sees("combat not Phase.siege").press("tab down down").sees("if inState(Phase.siege), which was")
	siege(t, 140, 40).sees("combat if Phase.siege", "✓ aim", "not every(0.05)")
}

func TestASetFoldsAndStillShowsWhatRunsNext(t *testing.T) {
	u := siege(t, 140, 40).press("tab down down left").sees("▸ combat (2) ✓", "set of aim shoot").misses("✓ aim")
	u.press(">").sees("▸ combat (2) ▶ aim")
	u.press("s").sees("combat is a set").press("right down d").sees("disable aim")
	u.clickOn("▾ combat").sees("▸ combat").press("/").enter("shoot").sees("▾ combat", "seen by shoot")
}

func TestKeysAloneLeadFromACoinToTheTowerThatCausedIt(t *testing.T) {
	u := siege(t, 80, 24).enter(":goto 30").press("tab tab /").enter("coin")
	u.press("home down c").sees("frame 3", "│ └ spawned Coin 2v2", "← cause")
	for _, cause := range []string{"dropCoin OnRemove(Wolf)", "despawned Wolf 2v1", "wound On(Hit)", "triggered Hit on Wolf"} {
		at := u.press("left").find(cause)
		if u.screen.At(at.X, at.Y).Style.BG != u.workspace.theme.Selected.BG {
			t.Fatalf("the cursor is not on %q:\n%s", cause, u.screen)
		}
	}
	u.sees("Hit {by: 1v1} · Tower 1v1").press("s").sees("Inspector: Tower 1v1", "[T]")
	u.press("right enter").sees("Source: wound", "▶ func wound(")
}

func TestTheCauseIsFoundLongAfterItsEntriesHaveGone(t *testing.T) {
	noisy := fort
	noisy.Build = func(app *ecs.App, params sims.Params) error {
		app.AddSystem(func(log ecs.Log) {
			for i := range 100 {
				log.Printf("%d", i)
			}
		})
		return fort.Build(app, params)
	}
	u := open(t, noisy, 140, 40).write(" ").enter(":goto 300").press("tab tab /").enter("2v2")
	u.press("home down c").sees("frame 3", "└ spawned Coin 2v2", "triggered Hit on Wolf")
}

func TestAnOlderCascadeIsClosedUntilItIsOpened(t *testing.T) {
	u := siege(t, 140, 40).press(". .").sees("+7").misses("spawned Coin")
	u.press("tab tab tab /").enter("coin").press("right").sees("spawned Coin").press("left").misses("spawned Coin")
}

func TestLinksAreListedBothWaysAndDrawnAsArrows(t *testing.T) {
	u := siege(t, 140, 40).press("E").sees("Targets → Wolf 2v1", "⠉Targets⠉", "→W")
	u.press("tab tab enter").sees("Inspector: Wolf 2v1", "Targets ← Tower 1v1", "Follows ← Cub 3v1", "Follows ← Cub 4v1", "Angry (1)")
	u.clickOn("Follows ← Cub 3v1").press("w").sees("howl")
	u.press("x").misses("Follows ← Cub 3v1").sees("Follows ← Cub 4v1")
}

func TestTheTreeGroupsByEachRelationEvenRoundACycle(t *testing.T) {
	u := siege(t, 140, 40).press("tab tab r").sees("by Targets", "▾ Wolf 2v1", "Tower 1v1 Tower")
	u.press("r").sees("by Follows", "▾ Wolf 2v1", "Cub 4v1 Wolf").misses("Tower 1v1 Tower")
	u.press("down left").sees("▸ Wolf 2v1").misses("Cub 4v1 Wolf").press("right")
	u.session.Edit(inspect.Edit{Op: inspect.Relate, Path: inspect.Path{Entity: u.entity("Wolf"), Name: "Follows"}, Target: u.entity("Cub")})
	u.settle().sees("▾ Wolf 2v1", "▾ Cub").press("r").misses("by Follows")
}

func (u *user) entity(name string) ecs.Entity { return u.session.View().World.Find(name) }

func TestGizmosCanBeHiddenAndAreDimmedForOtherSystems(t *testing.T) {
	u := open(t, fort, 140, 40).press(".")
	brightness := func() float64 {
		at := u.find("range")
		return u.screen.At(at.X, at.Y).Style.FG.Brightness()
	}
	plain := brightness()
	u.press("tab")
	dimmed := brightness()
	u.press("/").enter("outline")
	if own := brightness(); own != plain || dimmed >= plain*0.6 {
		t.Errorf("its brightness is %.2f, %.2f for its own system and %.2f for another", plain, own, dimmed)
	}
	u.press("#").sees("gizmos hidden").misses("range").press("# . ,").sees("range")
}

func TestADanglingIdIsMarkedInTheInspector(t *testing.T) {
	siege(t, 140, 40).press(". E").sees("none → 2v1 (despawned)").press(".").sees("last 2v1 (despawned)")
}

func TestAStopAtAnObserverEndsWithItsTreeOpen(t *testing.T) {
	u := siege(t, 140, 40).press("tab end b }")
	u.sees("frame 3", "after shoot", "●✓ dropCoin", "└ spawned Coin 2v2")
}
