package sandbox

import (
	"image"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// plotWaves has two lines that reach the thousands in one plot, and one below 1 in another.
func plotWaves(t *testing.T, width, height int) *user {
	return open(t, yard, width, height).enter(":goto 200").
		enter(":plot Time.frameCount * 100, abs(Time.frameCount - 80) * 50").enter(":plot Time.frameCount % 50 / 100")
}

func TestAClickOnAChartGoesToItsFrame(t *testing.T) {
	u := plotWaves(t, 80, 24).press("shift+tab Z")
	// The middle of the label is under its tick.
	tick := u.find(" 150 ").Add(image.Pt(2, -4))
	u.mouse(ecs.Press, tick).holds("Time.frameCount", 150)
}

func TestTheAxisOfOverlaidPlotsFollowsTheCursor(t *testing.T) {
	u := plotWaves(t, 80, 24).press("shift+tab").sees("axis of 1,2", "20k ┤").misses("0.5 ┤")
	u.press("down down").sees("axis of 3", "0.5 ┤").misses("20k ┤")
	u.press("Z").sees("20k ┤", "0.4 ┤").misses("axis of")
}

func TestThePanelsKeysAddAPlotAndRemoveALine(t *testing.T) {
	u := plotWaves(t, 140, 40).press("shift+tab x").sees("1 …s(Time.frameCount - 80) * 50").misses("3 Time")
	u.press("n").enter("Time.delta, Time.elapsed").sees("3 Time.delta", "4 Time.elapsed")
	u.press("n").enter("Time.dleta").sees("Did you mean").misses("5 Time")
	u.enter(":plot off").misses("╭ Plots")
}

func TestPlotsOfSimilarSizeShareAnAxisWhereTheyCannotBeStacked(t *testing.T) {
	open(t, yard, 80, 24).enter(":goto 200").enter(":plot Time.frameCount * 100").enter(":plot Time.frameCount * 10").sees("20k ┤").misses("axis of")
}
