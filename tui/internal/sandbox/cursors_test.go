package sandbox

import "testing"

func TestTheSelectedEntitysValuesStayOnShowWhicheverPanelHasTheFocus(t *testing.T) {
	u := open(t, yard, 80, 24).press("d . . E")
	for range corePanels {
		u.press("tab").sees("Inspector: Farmer", "x 10 → 20", "y -400").misses("click an entity")
	}
}

func TestTheInspectorStaysOnAValueWhileWholeFramesOfSystemsGoBy(t *testing.T) {
	u := open(t, yard, 80, 24).press("d E > > > > >").sees("frame 1", "turn 5 of 5")
	u.sees("x 10").misses("WorldTransform")
}

func TestTheSystemsCursorStaysOnASystemThatIsAboutToRun(t *testing.T) {
	u := open(t, yard, 80, 24).press("> > > tab").sees("seen by walk")
	u.press("< d").sees("disable walk")
	u.press("d b } }").sees("frame 3", "●▶ walk").press("b").misses("●▶")
	u.press("> >").sees("seen by tally")
}

func TestAnEditOfTheScheduleSaysWhenItComesTooLateForThisFrame(t *testing.T) {
	open(t, yard, 80, 24).press("> > > tab d").sees("disable walk, which has just run")
	open(t, yard, 80, 24).press("> > > tab J").sees("move walk after tally, from the next frame")
	open(t, yard, 80, 24).press(". tab down down J").sees("move walk after tally").misses("next frame")
}

func TestASystemsDetailsSayWhenTheyAreCutShort(t *testing.T) {
	u := openAquarium(t).save(", runAfter: ['move']", "").press("E > > > tab").sees("Z makes room for the rest")
	u.press("Z").sees("order with move is undeclared").misses("makes room")
}

func TestEscClearsTheFocusedPanelsFilter(t *testing.T) {
	u := open(t, yard, 80, 24).press("tab tab tab f /").enter("zebra").sees("Nothing passes", "esc show all")
	u.press("esc").sees("spawned").misses("only events")
	u.press("shift+tab /").enter("dog").misses("Apple 3v1").press("esc").sees("Apple 3v1")
}

func TestFoldedCommandsDoNotPassForOneKindOfEntity(t *testing.T) {
	open(t, yard, 140, 40).sees("spawned 5 entities").enter(":goto 45").sees("from Apple 5v1").misses("from Apple 5v1, …")
}

func TestTheHintsOfferSelectingInThePastAndHidingGhosts(t *testing.T) {
	u := open(t, yard, 80, 24).press(". . ,").sees("E select")
	u.press("M X .").sees("X hide ghosts").press("X").misses("hide ghosts")
}
