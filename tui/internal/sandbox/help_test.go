package sandbox

import "testing"

func TestTheHelpSearchesTheScriptAPIByNameAndThenByDescription(t *testing.T) {
	u := open(t, yard, 80, 24).press("? /").write("SPAWN").sees("spawn(name?: string): EntityCommands", "Makes a new entity.")
	whole, part := u.find("World.spawn"), u.find("CommandsInstance.despawn")
	if described := u.find("Entity  "); whole.Y >= part.Y || described.Y <= u.find("World.onDespawn").Y {
		t.Errorf("the matches are in the wrong order:\n%s", u.screen)
	}
	u.clickOn("World.onDespawn").sees("The listener sees the entity whole")
	u.press("enter /").write("multiply a speed").sees("TimeData.delta", "1 name")
}

func TestEveryLetterIsTextWhileTheScriptAPIIsSearched(t *testing.T) {
	u := open(t, yard, 80, 24).press("? /").write("qp?é").sees("/ qp?é", "No name or description")
	u.press("down enter / k e y é backspace").sees("function Key(code: string)")
	u.press("esc").sees("searches the names", "type Entity = number").press("esc").misses("╭ Help")
	if u.hasQuit() {
		t.Error("q has quit")
	}
}
