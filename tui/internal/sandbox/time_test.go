package sandbox

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
)

const farmerX = "Farmer.Transform.position.x"

func TestStepsGoBothWaysByEveryUnit(t *testing.T) {
	u := open(t, yard, 140, 40).press(". . .").sees("frame 3")
	u.press(">").sees("frame 4", "after fall", "▶ land", "fall changed", "70 → 60")
	u.press("]").sees("after land", "▶ walk")
	u.press("< <").sees("frame 3").misses("after fall ?")
	u.press("[").sees("frame 3", "after land")
	u.press(",").sees("frame 2", "2/4")
}

func TestABurstKeepsItsOrder(t *testing.T) {
	open(t, yard, 80, 24).burst(strings.Repeat(". ", 200) + strings.Repeat(", ", 50)).sees("frame 151")
	// Each step sees the toggles before it, and no later ones.
	open(t, yard, 80, 24).burst("d . . d . . d .").holds(farmerX, 30)
	// What is typed after a key that opens a prompt goes into that prompt, even a q.
	u := open(t, yard, 80, 24).burst("E tab tab down down e q backspace 7 enter").holds(farmerX, 7)
	if u.hasQuit() {
		t.Error("a typed q quit")
	}
}

func TestPacesChangeHowOftenFramesComeButNotTheirDelta(t *testing.T) {
	for keys, frame := range map[string]string{"p": "frame 32", "- p": "frame 16 1/2×", "- - - - p": "frame 1 1/32×"} {
		open(t, yard, 80, 24).press(keys).wait(32).sees(frame, "delta 16.7 ms", "1 of max 8")
	}
	open(t, yard, 140, 40).press("- - - - - - - p").wait(62).sees("1 system/s", "frame 1", "after land")
}

func TestAHoldUpMakesOneLongFrame(t *testing.T) {
	u := open(t, crowded(0, 1, 1), 80, 24).press("p").wait(2)
	u.deliver(session.Ticks(6))
	u.settle().sees("frame 3", "delta 100 ms", "6 of max 8")
	u.wait(1).sees("frame 4", "1 of max 8")
}

func TestRatesSpikesAndTheCapApplyToSingleSteps(t *testing.T) {
	u := open(t, yard, 140, 40)
	u.press("F .").sees("10 fps", "6 of max 8")
	u.press("F F F .").sees("144 fps", "0 of max 8", "6.9/16.7 ms")
	u.press("F F L .").sees("8 of max 8", "clamp 150 ms", "cap 124 ms")
	u.press(".").sees("1 of max 8")
	u.press("M L .").sees("4 of max 4")
	u.press("M M M").sees("max 16")
}

func TestDurationsFromTheCommandLineAreUsedInPlayToo(t *testing.T) {
	spec := launch.Spec{Sim: "yard", Durations: []time.Duration{50 * time.Millisecond}}
	openSpec(t, []sims.Sim{yard}, spec, 80, 24).press("p").wait(5).sees("frame 2", "3 of max 8")
}

func TestPlayingInThePastRepeatsHistoryUntilThereIsInput(t *testing.T) {
	u := open(t, yard, 140, 40).press("d . . . d . . . . . . . ^").sees("0/10", "start a new future")
	u.deliver(stroke("p"))
	u.mouse(ecs.Point, u.find("@")).wait(5).sees("replaying", "5/10").holds(farmerX, 30)
	u.press("d").wait(1).sees("A new future starts in frame 5", "6/6").holds(farmerX, 40)
	u.press("U").sees("5/10")
}

func TestInputInThePastIsAnnouncedAndCanBeTakenBack(t *testing.T) {
	u := open(t, yard, 140, 40).enter(":goto 9").press(", , , d").sees("going on now starts a new future", "next frame: KeyD")
	u.press("esc .").sees("7/9").holds(farmerX, 0)
	u.clickOn("@").press(".").sees("8/9", "Inspector: Farmer")
}

func TestAKeyHeldAtTheHeadIsStillHeldAfterLookingBack(t *testing.T) {
	u := open(t, yard, 80, 24).press(". . d . , , ,").misses("KeyD")
	u.press("$ .").sees("down: KeyD").holds(farmerX, 20)
	u.press("d .").holds(farmerX, 20)
}

func TestConsoleLinesThatGoOnTakeTheKeysAndOthersDoNot(t *testing.T) {
	u := open(t, yard, 80, 24).press("d").enter(":where").enter(":step 3").holds(farmerX, 30)
	u.press(", , d").enter(":where").press("esc").sees("1/3")
	u.press("d").enter(":step 2").holds(farmerX, 10)
}

func TestRestartForgetsKeysAndEditsAndCanBeUndone(t *testing.T) {
	u := open(t, yard, 80, 24).enter(":set Farmer.Legs.stride = 1").press("d . . R .").sees("1/1")
	u.holds(farmerX, 0).holds("Farmer.Legs.stride", 10)
	u.press("U $").holds(farmerX, 2)
}

func TestScrubbing(t *testing.T) {
	u := open(t, yard, 80, 24).press("G").enter("200").press("( (").sees("190/200").press(") ) )").sees("200/200")
	u.mouse(ecs.Press, image.Pt(1, 22)).sees("frame 0")
	u.mouse(ecs.Point, image.Pt(79, 3)).sees("frame 200")
	u.mouse(ecs.Release, image.Pt(79, 3)).mouse(ecs.Point, image.Pt(1, 22)).sees("frame 200")
}

func TestAStuckSystemIsNamedAndTheWaysOutWork(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	u := open(t, sims.Sim{Name: "stuck", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(func() { close(entered); <-release }, ecs.Named("dawdle"))
		return nil
	}}, 80, 24)
	u.deliver(stroke("."))
	job, done := u.Work(u.now), make(chan any)
	go func() { done <- job() }()
	<-entered
	u.wait(30).sees("waiting for dawdle", "╭ World")
	u.press("?").sees("╭ Help").press("?")
	u.press("E . . q")
	if !u.hasQuit() {
		t.Error("q waited behind the system")
	}
	u.press(". . esc")
	close(release)
	u.deliver(<-done)
	u.settle().sees("frame 1", "Cancelled")
}
