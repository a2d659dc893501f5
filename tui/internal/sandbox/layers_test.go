package sandbox

import (
	"image"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

func TestALoneModifierReachesTheSim(t *testing.T) {
	u := open(t, yard, 140, 40).press("p")
	u.deliver(keymap.Stroke{Code: "ShiftLeft", Phase: keymap.Down})
	u.wait(1).sees("down: ShiftLeft").press("?")
	u.deliver(keymap.Stroke{Code: "ShiftLeft", Phase: keymap.Up})
	u.press("esc").wait(1).misses("ShiftLeft")
}

func TestALetterOfAnotherAlphabetIsExplainedOnce(t *testing.T) {
	open(t, yard, 80, 24).press("з").sees("Switch to a Latin layout").press(". з").misses("Latin")
}

func TestOnlyTheTopLayerTakesKeys(t *testing.T) {
	u := open(t, yard, 80, 24).press("M q p").sees("paused").misses("Quit anyway?")
	u.press("q right enter").sees("record to").press("ctrl+u p q").sees("record to pq", "paused")
	u.press("esc ? down down enter").sees("frame 0").misses("Start here")
	u.press("q").clickOn("n: stay").misses("Quit anyway?")
	if u.hasQuit() || len(u.layers) != 1 {
		t.Errorf("quit: %v, with %d layers open", u.hasQuit(), len(u.layers))
	}
	if !u.press("q").clickOn("y: quit").hasQuit() {
		t.Error("the button did not quit")
	}
}

func TestTheHelpOpensAtTheFocusedPanelsPageAndTurnsPages(t *testing.T) {
	u := open(t, yard, 80, 24).press("tab ?").sees("stop before this system").misses("play or pause")
	u.press("right").sees("stop at errors").press("up").sees("does it see").clickOn("History").sees("go to frame 0")
	u.clickOn("go to a frame").enter("7").sees("frame 7")
}

func TestWorldPansWithoutShiftedArrows(t *testing.T) {
	u := open(t, yard, 140, 40)
	start := u.find("@")
	if at := u.press("J ctrl+f").find("@"); at != start.Sub(image.Pt(6, 3)) {
		t.Errorf("the farmer went from %v to %v", start, at)
	}
	if at := u.press("K ctrl+b").find("@"); at != start {
		t.Errorf("the farmer came back to %v, not %v", at, start)
	}
}
