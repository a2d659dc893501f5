package browser

import (
	"strings"
	"testing"
)

func TestAFileThatIsOpenedReplacesNoWork(t *testing.T) {
	v := newVisit(t)
	for _, content := range []string{"// one", "// one", "// two"} {
		if got := v.ask("open", v.given("Game.TS", content), v.given("helper.ts", "")); got != "~/projects/Game.TS --edit" {
			t.Errorf("got %q", got)
		}
	}
	v.has("projects/Game.TS", "// two")
	v.has("projects/Game.before-1.TS", "// one")
	v.has("projects/helper.ts", "")
	if want := "This is a new version of Game.TS. The one that you had is kept as Game.before-1.TS.\n"; v.news != want {
		t.Errorf("the news is %q", v.news)
	}
}

func TestTheSameZipAgainKeepsTheChangesToItsProject(t *testing.T) {
	v := newVisit(t)
	v.ask("open", v.givenZip("game.zip", map[string]string{"game/src/main.ts": "// given"}))
	v.save("projects/game/src/main.ts", "// changed")
	if got := v.ask("open", v.givenZip("game (1).zip", map[string]string{"src/main.ts": "// given"})); got != "~/projects/game --edit" {
		t.Errorf("got %q", got)
	}
	v.has("projects/game/src/main.ts", "// changed")

	v.ask("open", v.givenZip("game.zip", map[string]string{"src/main.ts": "// newer"}))
	v.has("projects/game/src/main.ts", "// newer")
	v.has("projects/game.before-1/src/main.ts", "// changed")
}

func TestAFileThatCannotBeOpenedIsNamedAndLeavesNothing(t *testing.T) {
	v := newVisit(t)
	many := map[string]string{}
	for i := range maxZipFiles + 1 {
		many[strings.Repeat("a", i%100+1)+"/"+strings.Repeat("b", i/100+1)] = ""
	}
	for file, words := range map[string]string{
		v.given("essay.docx", ""):                                  "essay.docx: the sandbox opens a script",
		v.given("config.toml", "theme = "):                         "config.toml",
		v.given("cut.zip", "PK"):                                   "cut.zip: this is not a zip",
		v.givenZip("out.zip", map[string]string{"../main.ts": ""}): "leads out of the zip",
		v.givenZip("photos.zip", map[string]string{"a.png": ""}):   "photos.zip: it holds no project",
		v.givenZip("many.zip", many):                               "room for 20000",
	} {
		v.refuses(words, "open", file)
	}
	for _, folder := range []string{"projects", "courses", ".config"} {
		v.lacks(folder)
	}
}
