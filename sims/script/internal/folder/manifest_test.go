package folder

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestVersion1Opens(t *testing.T) {
	plan, err := New(os.DirFS("../../../../testdata/script/project-v1")).Plan(".")
	want := Plan{
		Script: "src/main.ts", Name: "Sample", Description: "Every setting of a project", Controls: "none",
		Scene: "assets/empty.esscene", Resolution: Size{640, 480}, MaxFixedSteps: 4,
	}
	if err != nil || !cmp.Equal(plan, want) {
		t.Errorf("got %+v, %v", plan, err)
	}
}

var brokenManifests = map[string]string{
	"":                              ":1:1: the file is empty",
	"{\n  \"name\": \"é\",\n}":      ":2:14: JSON allows no comma before '}'",
	"{\n  // mine\n}":               ":2:3: JSON has no comments",
	`{"name": "a" /* mine */}`:      ":1:14: JSON has no comments",
	"{\"name\": \"Caf\xe9\"}":       ":1:14: this is not UTF-8",
	`{name: 'a'}`:                   ":1:2: found 'n' where a name in double quotes belongs",
	`{"name": "a" "controls": "b"}`: ":1:14: found '\"' where a comma",
	`{"name": "a",`:                 "the file ends too early",
	`{"defaultScene": "assets\main.esscene"}`: "Write paths with /",
	strings.Repeat("[", 20_000):               "nested deeper than the limit",
	`[]`:                                      "it must hold an object",
	`{"name": 5}`:                             ":1:10: name must be text",
	`{"formatVersion": "2"}`:                  "newer than this program",
	`{"formatVersion": "one"}`:                "formatVersion must be a number",
	`{"defaultScene": "../a.esscene"}`:        ":1:2: defaultScene must be the path",
	`{"designResolution": {"width": 800}}`:    "designResolution must be a size above zero",
	`{"scripts": {"main": "../a.ts"}}`:        "scripts must name a script",
	`{"scripts": "a.ts"}`:                     "scripts must name a script",
	`{"maxFixedSteps": 0}`:                    "from 1 to 1000",
	`{"maxFixedSteps": "8"}`:                  "from 1 to 1000",
}

func TestBrokenManifests(t *testing.T) {
	for text, want := range brokenManifests {
		if _, err := parseManifest(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gives %v, want %q", text, err, want)
		}
	}
}

func TestAMisspeltSettingIsNamed(t *testing.T) {
	m, err := parseManifest("{\"spineVersion\": \"none\", \"NAME\": \"a\",\n \"defaultScen\": \"a.esscene\"}")
	if err != nil || len(m.warnings) != 1 {
		t.Fatalf("got %+v, %v", m, err)
	}
	if got := m.warnings[0]; got.Source.Line != 2 || !strings.HasSuffix(got.Text, `"defaultScen", so it is ignored. Did you mean "defaultScene"?`) {
		t.Errorf("the warning is %+v", got)
	}
}

func TestEstellasSettingsGiveNoWarningAndItsMainScriptRuns(t *testing.T) {
	files := fstest.MapFS{"src/main.ts": {}, "src/game.ts": {}, ManifestName: {Data: []byte(`{
		"packaging": {}, "acceptance": [], "engineBuildId": "1", "layout": {"src": "src"}, "screenPresets": [],
		"scripts": {"register": "src/components.ts", "main": "./src/game.ts"}}`)}}
	for entry, script := range map[string]string{".": "src/game.ts", "src/main.ts": "src/main.ts"} {
		if plan, err := New(files).Plan(entry); err != nil || !cmp.Equal(plan, Plan{Script: script}) {
			t.Errorf("%s gives %+v, %v", entry, plan, err)
		}
	}
	delete(files, "src/game.ts")
	if _, err := New(files).Plan("."); err == nil || !strings.Contains(err.Error(), "scripts.main of project.esproject is src/game.ts") {
		t.Errorf("a missing script gives %v", err)
	}
}

func FuzzManifest(f *testing.F) {
	for text := range brokenManifests {
		f.Add(text)
	}
	f.Add(`{"defaultScene": ".\\assets\\a.esscene"}`)
	placed := regexp.MustCompile(`^project.esproject:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseManifest(text)
		if err != nil && !placed.MatchString(err.Error()) || err == nil && m.DefaultScene != "" && !fs.ValidPath(m.DefaultScene) {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}
