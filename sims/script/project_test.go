package script_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// harbour is a project with one of everything.
var harbour = []string{
	"project.esproject", `{
		"name": "Harbour", "defaultScene": "assets/scenes/quay.esscene", "maxFixedSteps": 3,
		"designResolution": {"width": 300, "height": 600}, "spineVersion": "none"}`,
	"assets/scenes/quay.esscene", `{"version": 1, "entities": [{"id": 1, "name": "Tug", "components": [
		{"type": "Cargo", "data": {"tons": 9}}, {"type": "UIRect", "data": {"size": {"x": 5}}}]}]}`,
	"assets/prefabs/Crate.esprefab", cratePrefab,
	"src/parts/index.ts", `import { defineComponent } from 'esengine';
		export const Cargo = defineComponent('Cargo', { tons: 0, kind: 'fish' });
		export interface Unused {}`,
	"src/words.json", `{"hello": "ahoy"}`,
	"src/main.ts", "import { addSystem, defineSystem, Query, Res, Prefabs, UIRect, Entity, RigidBody } from 'esengine';\n" +
		"import { Cargo, Unused } from './parts';\nimport words from './words.json';\nlet body: RigidBody, e: Entity;\n" +
		"addSystem(defineSystem([Query(Cargo), Query(UIRect), Res(Prefabs)], (q, rects, prefabs) => {\n" +
		"  console.log(`${words.hello}\n` + q.toArray().map(([, c]) => c.tons + c.kind), rects.single()![1].size);\n" +
		"  prefabs.instantiate('prefabs/Crate.esprefab');\n}));\n",
}

var harbourLog = []string{"ahoy\n9fish { x: 5, y: 100 }", "ahoy\n9fish,3fish { x: 5, y: 100 }"}

func TestAProjectOpensFromAnywhere(t *testing.T) {
	dir := write(t, filepath.Join(t.TempDir(), "mon café #1 100%"), harbour...)
	windows := slices.Clone(harbour)
	for i := 1; i < len(windows); i += 2 {
		windows[i] = "\ufeff" + strings.ReplaceAll(windows[i], "\n", "\r\n")
	}
	first := open(t, dir)
	for _, path := range []string{dir, dir + "/src/main.ts", dir + "/project.esproject", write(t, t.TempDir(), windows...)} {
		project := open(t, path)
		s := start(t, project).frames(2).wantLog(harbourLog...)
		camera, _ := stage.Of(s.World()).Camera()
		if project.Digest != first.Digest || project.Sim.Name != "Harbour" || s.World().Clock().MaxSteps != 3 ||
			camera != (scene.Camera{OrthoSize: 300, AspectRatio: 0.5}) {
			t.Errorf("%s: digest %s, name %s, clock %+v, camera %+v", path, project.Digest, project.Sim.Name, s.World().Clock(), camera)
		}
		system := s.World().Systems()[0]
		if _, err := fs.Stat(project.Sim.Files, system.Source.File); err != nil || system.Label != "main.ts:5" {
			t.Errorf("the system is %s, and its source gives %v", system.Label, err)
		}
	}
}

func TestTheDigestCoversEveryFile(t *testing.T) {
	digests := map[string]bool{open(t, write(t, t.TempDir(), harbour...)).Digest: true}
	for i := 0; i < len(harbour); i += 2 {
		digest := open(t, write(t, write(t, t.TempDir(), harbour...), harbour[i], harbour[i+1]+" ")).Digest
		if digests[digest] {
			t.Errorf("a change to %s leaves the digest as it was", harbour[i])
		}
		digests[digest] = true
	}
}

func TestAProjectOpensAgainFromItsOwnCopy(t *testing.T) {
	dir := write(t, write(t, t.TempDir(), harbour...), "src/side.ts", "import 'parts'", "tsconfig.json", `{"compilerOptions": {"baseUrl": "src"}}`)
	for _, path := range []string{"", "/src/side.ts", "/assets/scenes/quay.esscene"} {
		project := open(t, dir+path)
		if again, err := script.OpenFS(project.Sim.Files, project.Entry, patient); err != nil || again.Digest != project.Digest {
			t.Errorf("%s opens again as %+v, %v", project.Entry, again, err)
		}
	}
}

func TestAnOpenProjectOutlivesItsFiles(t *testing.T) {
	dir := write(t, t.TempDir(), harbour...)
	project := open(t, dir)
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	start(t, project).frames(2).wantLog(harbourLog...)
}

func TestAFileOfAProjectStandsAlone(t *testing.T) {
	dir := write(t, write(t, t.TempDir(), harbour...), "src/systems/side.js", "import { Cargo } from '../parts/index.js'; console.log(Cargo);")
	if s := start(t, open(t, dir+"/src/systems/side.js")).wantLog("[Cargo, a component]"); s.World().Count() != 0 {
		t.Error("a lone script has loaded the scene")
	}
	s := start(t, open(t, dir+"/assets/scenes/quay.esscene")).frames(1).wantLog()
	if camera, _ := stage.Of(s.World()).Camera(); s.World().Find("Tug") == 0 || camera.OrthoSize != 300 {
		t.Errorf("the scene has %d entities and the camera %+v", s.World().Count(), camera)
	}
}

func TestWhatCannotBeOpened(t *testing.T) {
	outside := write(t, t.TempDir(), "secret.ts", "console.log('secret')")
	dir := write(t, t.TempDir(), "notes.txt", "", "empty/keep", "", "linked/main.ts", "import './secret'",
		"lost/project.esproject", `{"defaultScene": "gone.esscene"}`, "broken.esscene", "{\n  nonsense")
	_ = os.Symlink(filepath.Join(outside, "secret.ts"), filepath.Join(dir, "linked/secret.ts")) // Windows may refuse
	for path, want := range map[string]string{
		"absent.ts": "there is no file or folder", "notes.txt": "this is not a sim", "empty": "has no src/main.ts",
		"linked/main.ts": `cannot import "./secret"`, "lost": "gone.esscene, and there is no such file", "broken.esscene": "broken.esscene:2:3",
	} {
		project, err := script.Open(filepath.Join(dir, path), patient)
		if err == nil {
			_, err = project.Sim.New(ecs.Config{}, nil)
		}
		wantError(t, err, want)
	}
}

func TestTheStarterIsAGame(t *testing.T) {
	s := start(t, openStarter(t))
	s.frame(step, ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD})
	s.frames(11).frame(step, ecs.InputEvent{Kind: ecs.Release, Key: ecs.KeyD})
	if at, _ := stage.Of(s.World()).Place(s.World().Find("Player")); at.Position.X < 99 || at.Position.X > 101 {
		t.Errorf("twelve frames of D leave the player at %v", at.Position)
	}
	s.frames(1200)
	if best := s.value("Score", "best"); best.Number() < 1 {
		t.Errorf("the best score after twenty seconds is %s", best)
	}
	wantNotes(t, append(s.warnings, s.failures...))
}

func TestScaffoldNeverOverwrites(t *testing.T) {
	dir := write(t, t.TempDir(), "tsconfig.json", "mine")
	wantError(t, script.Scaffold(dir), "tsconfig.json exists already")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || read(t, dir+"/tsconfig.json") != "mine" {
		t.Errorf("the folder now holds %v", entries)
	}
	named := filepath.Join(dir, "Zoë's & co")
	if err := script.Scaffold(named); err != nil {
		t.Fatal(err)
	}
	if name := open(t, named).Sim.Name; name != "Zoë's & co" {
		t.Errorf("the project is called %q", name)
	}
}

func TestASceneKeepsItsName(t *testing.T) {
	dir := write(t, t.TempDir(), "a.esscene", `{"version": 1, "name": "Quay", "entities": []}`, "b.esscene", `{"version": 1, "entities": []}`)
	for file, want := range map[string]string{"a.esscene": "Quay", "b.esscene": "b.esscene"} {
		if got := open(t, dir+"/"+file).Sim.Name; got != want {
			t.Errorf("%s is called %q, want %q", file, got, want)
		}
	}
}

func TestAFileThatIsNotUTF8IsNamed(t *testing.T) {
	for file, text := range map[string]string{
		"src/words.json": "{\"hello\": \"Caf\xe9\"}", "src/parts/index.ts": "// Caf\xe9\n" + harbour[7],
		"project.esproject": "{\"name\": \"Caf\xe9\"}", "assets/scenes/quay.esscene": "{\"name\": \"Caf\xe9\", \"entities\": []}",
	} {
		project, err := script.OpenFS(files(append(slices.Clone(harbour), file, text)...), ".", patient)
		if err == nil {
			_, err = project.Sim.New(ecs.Config{}, nil)
		}
		wantError(t, err, file+":1:", "Save the file as UTF-8")
	}
}

func TestAMisspeltSettingWarns(t *testing.T) {
	project := []string{"project.esproject", `{"defaultScen": "a.esscene"}`, "a.esscene", `{"entities": []}`}
	_, err := script.OpenFS(files(project...), ".", patient)
	wantError(t, err, `Did you mean "defaultScene"?`)
	opened := open(t, write(t, t.TempDir(), append(project, "src/main.ts", "")...))
	wantNotes(t, start(t, opened).warnings, `project.esproject:1:2: project.esproject has no setting "defaultScen"`)
}

func TestASceneBringsItsPrefabs(t *testing.T) {
	for _, reference := range []string{"prefabs/Crate.esprefab", "@uuid:c4a7e"} {
		dir := write(t, t.TempDir(), "assets/prefabs/Crate.esprefab", cratePrefab, "assets/prefabs/Crate.esprefab.meta", `{"uuid": "c4a7e"}`,
			"dock.esscene", `{"entities": [{"id": 1, "prefab": "`+reference+`"}]}`)
		world := start(t, open(t, dir+"/dock.esscene")).World()
		if got := world.Components(world.ByIndex(1)); !slices.Contains(got, "Cargo") {
			t.Errorf("the instance of %s has %v", reference, got)
		}
	}
}
