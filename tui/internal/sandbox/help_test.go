package sandbox

import (
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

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

func TestANewcomerMeetsTheSameTenKeysAtEveryWidth(t *testing.T) {
	for _, width := range []int{80, 140, 250} {
		for _, keys := range []string{"", ". .", "p"} {
			u := open(t, yard, width, 40).press(keys).wait(3)
			met := map[string]bool{}
			for y := range 40 {
				for x := range width {
					if action := u.bars.ActionAt(image.Pt(x, y)); action != "" && (y > 0 || action == "help") {
						met[action] = true
					}
				}
			}
			// The help's first page has the key that closes it, in place of its own.
			want := keymap.Essentials()
			want[slices.Index(want, "close")] = "help"
			slices.Sort(want)
			if got := slices.Sorted(maps.Keys(met)); len(got) != 10 || !slices.Equal(got, want) {
				t.Errorf("%d columns, after %q: the screen names %v", width, keys, got)
			}
		}
	}
}

func TestFinerStepsAreOfferedOnceTheUserStepsBySystem(t *testing.T) {
	open(t, yard, 140, 40).press(". >").sees("' row")
}
