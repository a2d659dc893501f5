package folder

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestVersion1Opens(t *testing.T) {
	plan, err := New(os.DirFS("../../../../testdata/script/project-v1")).Plan(".")
	want := Plan{
		Script: "src/main.ts", Name: "Sample", Description: "Every setting of a project", Controls: "none",
		Scene: "assets/empty.esscene", Resolution: Size{640, 480}, MaxFixedSteps: 4,
	}
	if err != nil || plan != want {
		t.Errorf("got %+v, %v", plan, err)
	}
}

var brokenManifests = map[string]string{
	"":                                     ":1:1: this is not JSON",
	"{\n  \"name\": \"é\",\n}":             ":3:1: this is not JSON",
	`[]`:                                   "it must hold an object",
	`{"name": 5}`:                          ":1:10: name must be text",
	`{"formatVersion": "2"}`:               "newer than this program",
	`{"formatVersion": "one"}`:             "formatVersion must be a number",
	`{"defaultScene": "../a.esscene"}`:     ":1:2: defaultScene must be the path",
	`{"designResolution": {"width": 800}}`: "designResolution must be a size above zero",
	`{"maxFixedSteps": 0}`:                 "from 1 to 1000",
	`{"maxFixedSteps": "8"}`:               "from 1 to 1000",
}

func TestBrokenManifests(t *testing.T) {
	for text, want := range brokenManifests {
		if _, err := parseManifest(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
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
