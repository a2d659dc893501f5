package sandbox

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
)

func TestMemoryCountsTheLinesOfTheRowsSoFar(t *testing.T) {
	u := open(t, playground.Sim, 80, 24).enter(":goto 300 before move").press("~ '")
	u.sees("move Query(", "row 1 of ").press("' '").sees("row 3 of ").press("> ~").misses("╭ Memory")
}

func TestTheArrowsPickTheSystemOfAModel(t *testing.T) {
	u := open(t, playground.Sim, 140, 40).enter(":goto 300 after chase").press(`"`).sees("chase waits for nothing")
	u.press("down").sees("move waits for chase: chase writes Velocity").press("~").sees("move Query(")
	u.press("up").sees("chase Query(", "loop 2 of 2").press("right").sees("loop 1 of 2")
	u.press(`"`).clickOn(" bump ").sees("bump waits for hit: both send Damage")
}

func TestTheModelsFitEverySize(t *testing.T) {
	for _, view := range []string{"~", `"`} {
		for _, size := range [][2]int{{20, 5}, {30, 9}, {56, 11}, {60, 16}, {250, 70}} {
			open(t, playground.Sim, size[0], size[1]).press(view + " . . down ' ' Z down right").sees(map[string]string{"~": "Memory", `"`: "Stages"}[view])
		}
	}
}
