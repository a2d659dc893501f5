package sandbox

import (
	"image"
	"testing"
)

func TestFixedStepsIsSmallUntilAFrameHasOtherThanOneStep(t *testing.T) {
	for _, size := range []image.Point{{80, 24}, {140, 40}} {
		u := open(t, yard, size.X, size.Y).sees("╭ World", "╭ Systems", "╭ Fixed steps", "╭ Events")
		u.enter(":goto 20").sees("1 of max 8").misses("accumulator")
		u.press("shift+tab").sees("accumulator").press("tab").misses("accumulator")
		u.press("L").enter(":step 5").sees("1 of max 8", "accumulator").enter(":goto 3").sees("accumulator")
	}
}

func TestWorldKeepsItsScaleWhenTheConsoleOpens(t *testing.T) {
	for _, size := range []image.Point{{80, 24}, {140, 40}} {
		u := open(t, yard, size.X, size.Y)
		cellWidth := func() float64 {
			left, _ := u.workspace.world.Lens.ToWorld(1, 5)
			right, _ := u.workspace.world.Lens.ToWorld(2, 5)
			return right - left
		}
		usual, farmer := cellWidth(), u.find("@")
		if u.enter(":query Legs").sees("╭ Console"); u.find("@") != farmer {
			t.Errorf("a short answer moves the picture:\n%s", u.screen)
		}
		if u.enter(":help").sees("╭ Console", "goes backwards"); cellWidth() != usual {
			t.Errorf("at %v a cell was %v units wide, and is %v", size, usual, cellWidth())
		}
	}
}
