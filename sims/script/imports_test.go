package script_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// shared opens a project from the files that it has read, as a shared run does.
func shared(t *testing.T, project *script.Project) *script.Project {
	t.Helper()
	again, err := script.OpenFS(project.Sim.Files, project.Entry, patient)
	if err != nil {
		t.Fatal(err)
	}
	if again.Digest != project.Digest {
		t.Error("the shared project has another digest")
	}
	return again
}

var installed = []string{
	"node_modules/dice/package.json", `{"exports": {".": {"import": "./new.js", "require": "./old.cjs"}, "./loaded": "./old.cjs"}}`,
	"node_modules/dice/new.js", "import sides from 'sides'; let rolls = 0; export const roll = () => ++rolls % sides;",
	"node_modules/dice/old.cjs", "exports.roll = () => 'six';",
	"node_modules/dice/unused.js", "",
	"node_modules/dice/node_modules/sides/index.js", "module.exports = require('./count');",
	"node_modules/dice/node_modules/sides/count.json", "6",
	"node_modules/@game/cup/package.json", `{"main": "lib", "browser": {"fs": false, "./lib/node.js": "./lib/web.js"}}`,
	"node_modules/@game/cup/lib/index.js", `let os = 'no os'; try { os = require('os'); } catch {}
		module.exports = [require('dice').roll(), require('./node'), Object.keys(require('fs')).length, os].join();`,
	"node_modules/@game/cup/lib/node.js", "module.exports = 'node';",
	"node_modules/@game/cup/lib/web.js", "module.exports = 'web';",
	"node_modules/@game/cup/look.css", "",
}

func TestPackagesLoadFromDiskAndFromASharedRun(t *testing.T) {
	dir := write(t, write(t, t.TempDir(), installed...), "src/main.ts", `import { roll } from 'dice'; import * as loaded from 'dice/loaded';
		import cup from '@game/cup'; console.log(roll(), roll(), loaded.roll(), cup);`)
	project := open(t, dir)
	start(t, project).wantLog("1 2 six six,web,0,no os")
	start(t, shared(t, project)).wantLog("1 2 six six,web,0,no os")
	if _, err := fs.Stat(project.Sim.Files, "node_modules/dice/unused.js"); err == nil {
		t.Error("the run holds a file that it has not used")
	}
}

func TestAPackageThatCannotBeImported(t *testing.T) {
	outer := write(t, t.TempDir(), "node_modules/above/index.js", "")
	dir := write(t, filepath.Join(outer, "game"), installed...)
	for written, want := range map[string]string{
		"cards":              "has no such package",
		"dice/unused.js":     "the package dice has no such module",
		"Dice":               "spelled node_modules/dice/package.json",
		"above":              "installed outside the project's folder",
		"@game/cup/look.css": "not a script or a JSON file",
	} {
		_, err := script.Open(write(t, dir, "src/main.ts", "import '"+written+"';"), patient)
		wantError(t, err, "src/main.ts:1:8: ", want)
	}
}

// caseless is a folder as Windows and macOS have it.
type caseless struct{ files fstest.MapFS }

func (c caseless) Open(name string) (fs.File, error) { return c.files.Open(strings.ToLower(name)) }

func TestAnImportInOtherLetterCaseIsAnErrorOnEverySystem(t *testing.T) {
	for written, spelled := range map[string]string{
		"./State": "state.ts", "./STATE.TS": "state.ts", "./Lib/ship": "lib/ship.ts", "./LIB": "lib/index.ts", "@/Ship": "lib/ship.ts",
	} {
		folder := files("main.ts", "import './state'; import '"+written+"';", "state.ts", "", "lib/ship.ts", "", "lib/index.ts", "",
			"tsconfig.json", `{"compilerOptions": {"paths": {"@/*": ["lib/*"]}}}`)
		for _, system := range []fs.FS{folder, caseless{folder}} {
			_, err := script.OpenFS(system, "main.ts", patient)
			wantError(t, err, "main.ts:1:26: ", "the file is spelled "+spelled+".")
		}
	}
}

func TestFilesThatDifferOnlyInLetterCaseAreTwoFiles(t *testing.T) {
	run(t, "import './a'; import './A';", "a.ts", "console.log('a')", "A.ts", "console.log('A')").wantLog("a", "A")
}

func TestInstallingOrChangingAPackageIsNoticed(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.save(true, "src/main.ts", "import 'dice'")
		write(t, w.dir, "node_modules/dice/a.js", "let a", "node_modules/dice/b.js", "let b")
		w.save(true, "node_modules/dice/package.json", `{"main": "a.js"}`)
		w.save(true, "node_modules/dice/a.js", "let a, c")
		w.save(false, "node_modules/dice/b.js", "let b, c")
		w.save(true, "node_modules/dice/package.json", `{"main": "./b.js"}`)
	})
}

func TestAPackagesVariablesAreNotListed(t *testing.T) {
	dir := write(t, write(t, t.TempDir(), installed...), "src/main.ts", "import { roll } from 'dice'; let rolls = roll();")
	if listed := start(t, open(t, dir)).World().Variables(); len(listed) != 1 || listed[0].Name != "rolls" {
		t.Errorf("the variables are %v", listed)
	}
}
