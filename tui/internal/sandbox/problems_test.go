package sandbox

import (
	"embed"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// openScript opens a folder's main.ts. The files are given as pairs of a name and its code.
func openScript(t *testing.T, width, height int, files ...string) *user {
	t.Helper()
	folder := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return openSpec(t, nil, launch.Spec{Sim: filepath.Join(folder, "main.ts")}, width, height)
}

func TestAScriptsDeadIdInAnEventIsMarked(t *testing.T) {
	openScript(t, 140, 40, "main.ts", `import { Commands, EventReader, EventWriter, addSystem, defineEvent, defineSystem } from 'esengine';
const Died = defineEvent('Died');
addSystem(defineSystem([Commands(), EventWriter(Died)], (commands, died) => {
    const who = commands.spawn().id();
    died.send({ who });
    commands.despawn(who);
}, { name: 'die' }));
addSystem(defineSystem([EventReader(Died)], (died) => { died.toArray() }, { name: 'loot' }));
`).press(". .").sees("read Died ← die {who: 1v1 (despawned)}")
}

func TestASlipIsMarkedInSystemsAndSourceAndWrittenOutInEvents(t *testing.T) {
	u := openScript(t, 80, 24, "main.ts", `import { Res, Time, addSystem, defineSystem } from 'esengine';
addSystem(defineSystem([Res(Time)], (time) => {
    const distance = 120 * (time as any).deltaTime; // a comment that takes this line well past the panel's edge
}, { name: 'walk' }));
`)
	u.misses("⚠").press(".").sees("walk ⚠", `Time has no field "deltaTime"`, "! warning:", `"delta"?`, "^^^^^^^^^")
	u.press("tab").sees("⚠ main.ts:3").press("s").sees("3⚠", "the panel's edge")
}

//go:embed problems_test.go
var crashFiles embed.FS

func divide3(n int) int { return 3 / n }

func TestAGoPanicHasAStackInEventsAndSource(t *testing.T) {
	u := open(t, sims.Sim{Name: "crash", Files: crashFiles, Build: func(app *ecs.App, _ sims.Params) error {
		app.AddSystem(func() { _ = divide3(0) }, ecs.Named("share"))
		return nil
	}}, 140, 40)
	u.press(".").sees("divide by zero", "├ at divide3 problems_test.go:", "└ at ")
	u.press("tab s").sees("✗ func divide3(n int)")
	u.press("shift+tab shift+tab c").sees("↳ app.AddSystem(func() { _ = divide3(0) }")
	u.press("esc esc tab tab tab right enter").sees("Source: share", "✗ func divide3(n int)")
}

func TestAnUnnamedSystemIsCalledByItsVariable(t *testing.T) {
	u := openScript(t, 140, 40, "main.ts", `import { addSystem, defineSystem } from 'esengine';
const greet = defineSystem([], () => { console.log('hello') });
addSystem(greet);
`)
	u.press(">").sees("after greet", "✓ greet", "greet hello", "greet changed nothing").misses("main.ts:2")
	u.press("tab b").sees("●✓ greet")
}

func TestAScriptsErrorLeadsUpItsStackAcrossFiles(t *testing.T) {
	u := openScript(t, 80, 24, "main.ts", `import { addSystem, defineSystem } from 'esengine';
import { damage } from './rules';
addSystem(defineSystem([], () => {
    damage(null);
}, { name: 'fight' }));
`, "rules.ts", `export function damage(target: any) {
    target.health -= 1;
}
`)
	u.press(".").sees("target.health -= 1;", "^^^^^^")
	u.press("tab s").sees("2✗ target.health -= 1;", "damage rules.ts:2", "← ")
	u.press("shift+tab shift+tab c").sees("4↳ damage(null);").press("c").sees("2✗")
}

func TestASystemStoppedForTimePausesWithItsLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "main.ts")
	code := `import { Res, Time, addSystem, defineSystem } from 'esengine';
addSystem(defineSystem([Res(Time)], (time) => {
    while (time.frameCount === 3) {}
}, { name: 'spin' }));
`
	if err := os.WriteFile(file, []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	limits := settings.Default()
	limits.ScriptTimeout = time.Second
	run, err := limits.Launcher().Load(launch.Spec{Sim: file})
	if err != nil {
		t.Fatal(err)
	}
	u := openRun(t, run, session.Options{}, 140, 40)
	u.press("p").wait(10).sees("paused frame 3", "spin (main.ts:3")
	u.press(", ,").sees("frame 1")
}
