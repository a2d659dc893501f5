package sandbox

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
)

func TestTheInspectorOpensOnEntitiesAndNamesAnInputMapOnce(t *testing.T) {
	u := openScript(t, 140, 50, "main.ts", `import { Button, Commands, Key, addStartupSystem, defineInputMap, defineSystem } from 'esengine';
export const controls = defineInputMap({ jump: Button(Key('Space')) });
addStartupSystem(defineSystem([Commands()], (commands) => {
    for (let i = 1; i <= 300; i++) i === 3 ? commands.spawn() : commands.spawn('Tile');
}));
`).press("tab tab").sees("Tile 9v1").misses("Tile 10v1")
	if u.find("Tile 1v1").Y > u.find("Resources").Y || strings.Count(u.screen.String(), "controls {") != 1 {
		t.Errorf("the screen is:\n%s", u.screen)
	}
	u.clickOn("more entities").sees("Tile 2v1", "│ 3v1").press("down down down down down down down enter").sees("Inspector: Tile 10v1")
	u.press("esc enter").sees("Inspector: Tile 10v1").press("esc esc").sees("more entities", "controls {")
}

func TestTablesStayInLineWhateverTheLengthOfIds(t *testing.T) {
	u := open(t, sims.Sim{Name: "many", Build: func(app *ecs.App, _ sims.Params) error {
		app.AddStartupSystem(func(commands ecs.Commands) {
			for range 10_000 {
				commands.Spawn().Insert(Falling{})
			}
			commands.Spawn().Insert(Legs{})
			commands.SpawnNamed("Checkpoint").Insert(Legs{})
		})
		return nil
	}}, 80, 24).press("T Z")
	rows := regexp.MustCompile(`(?m)^│   (entity|\d+v1|Chec… 10002v1)[^│]*│`).FindAllString(u.sees("10001v1", "Chec… 10002v1").screen.String(), -1)
	for _, row := range rows {
		if len([]rune(row)) != len([]rune(rows[0])) {
			t.Errorf("%q is not in line with %q", row, rows[0])
		}
	}
	if len(rows) != 8 {
		t.Errorf("%d rows were found in:\n%s", len(rows), u.screen)
	}
}
