package sandbox

import (
	"strings"
	"testing"
)

func TestRowsAreSteppedBothWaysAndShownInEveryPanel(t *testing.T) {
	u := open(t, yard, 140, 40).enter(":goto 9").press("T ' '")
	u.sees("in fall, row 2 of 3", "» o*«", "» fall", "» Apple 4v1 │*-200 150 0", "row 2 of fall changed", "160 → 150").misses("310 → 300")
	u.holds(`entity("4v1").Transform.position.y`, 150).holds(`entity("5v1").Transform.position.y`, 310)
	u.press(";").sees("row 1 of 3", "» Apple 3v1", "10 → 0")
	u.press("> ' '").sees("in land, row 2 of 3", "1 waits until land returns", "… remove Falling from Apple 3v1").misses("removed Falling")
	u.press(">").sees("removed Falling from Apple 3v1").misses("waits until")
}

func TestARowsChangesAreShownWhicheverEntityIsSelected(t *testing.T) {
	open(t, yard, 80, 24).press("E '").sees("row 1 of fall changed", "100 → 90").press("> >").sees("Inspector: Farmer")
}

func TestTheCursorGoesDownALongTableUnderItsHead(t *testing.T) {
	u := open(t, storm, 80, 24).press("> > T" + strings.Repeat(" '", 30))
	u.sees("row 30 of 2000", "» entity 30v1", "entity 29v1", "2,000 rows", "│Transform")
}

func TestAnEditAtARowSaysWhenItApplies(t *testing.T) {
	open(t, yard, 140, 40).press("' M").sees("at the end of fall")
}

func TestTheSlowestPacePlaysRows(t *testing.T) {
	u := open(t, yard, 140, 40).press(strings.Repeat("- ", 20) + "p")
	u.wait(2).sees("1 row/s", "in fall, row 1 of 3", "row 1 of fall changed").wait(60).sees("in fall, row 2 of 3")
}
