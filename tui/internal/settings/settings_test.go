package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("../../..", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func load(t *testing.T, content string) (Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestVersion1AsPeopleSaveIt(t *testing.T) {
	keys, err := Default().Keys.Rebind(map[string][]string{
		"play": {"space", "f5"}, "max-fixed-steps": {"ctrl+f"}, "help": nil, "world.zoom-in": {"z"},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{keys, "light", BuiltInEditor, 4, 300 * time.Millisecond, 3 << 29, 2 * time.Second}

	clean := read(t, "testdata/settings/v1.toml")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean":        clean,
		"from Windows": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":       utf16,
		"typed freely": strings.NewReplacer("hold-time", "Hold_Time", "light", " Light", "300ms", "300 ms", "= 4", `= "4"`).Replace(clean),
		"with a table": strings.Replace(clean, "world.", "[keys.world]\n", 1),
		"inline":       strings.Replace(clean, `world.zoom-in = "z"`, `world = {zoom-in = "z"}`, 1),
	} {
		if got, err := load(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestNoFileMeansDefaults(t *testing.T) {
	if got, err := Load(filepath.Join(t.TempDir(), "none.toml")); err != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

var mistakes = map[string]string{
	"theme = 'dark'\n  thme = 1":      `config.toml:2:3: unknown setting "thme". Did you mean "theme"?`,
	"theme = “dark”":                  "1:9: unexpected character U+201C",
	"theme =\u00a0'dark'":             "1:8: unexpected character U+00A0",
	"theme = dark":                    "config.toml:1:9: ",
	"theme = 'drak'":                  `1:1: theme must be one of auto, dark, light, mono. Did you mean "dark"?`,
	"theme = 'dark'\nTheme = 'light'": "2:1: theme is already set on line 1",
	"sound = true\nversion = 2":       "2:1: version 2 is from a newer ecs-sandbox",
	"max-fixed-steps = 0":             "from 1 to 1000",
	"max-fixed-steps = 2.5":           "whole number",
	"hold-time = 500":                 `with its unit, such as "550ms"`,
	"history-size = 256":              `such as "256 MiB"`,
	"history-size = 'nan GiB'":        `such as "256 MiB"`,
	"play = 'p'":                      `Did you mean "keys.play"?`,
	"[keys]\ntheme = 'dark'":          "2:1: theme is a setting, not an action: move it above [keys]",
	"[keys]\nmax-fixed-steps = 3":     "move it above [keys]",
	"[keys]\nplay = 1":                "2:1: keys.play must be a key in quotes",
	"[keys]\nquit = 'Q'\npaly = 'o'":  `3:1: unknown action "paly". Did you mean "play"?`,
	"[keys]\nplay = ['o', 'entr']":    `2:1: unknown key "entr". Did you mean "enter"?`,
	"[keys]\nplay = 'q'":              `2:1: "q" is bound to both play and quit`,
	"[keys]\n\"\\u001b[2J\" = 1":      `keys.\x1b[2j must be`,
}

func TestAMistakeIsPlacedAndChangesNothing(t *testing.T) {
	for content, want := range mistakes {
		got, err := load(t, content)
		if err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%.40q: got %v, want %s", content, err, want)
		}
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	if _, err := load(t, strings.Repeat("#", maxSize+1)); err == nil || !strings.Contains(err.Error(), "at most 256 KiB") {
		t.Errorf("got %v", err)
	}
}

func TestTheManualIsTrue(t *testing.T) {
	manual := read(t, "docs/settings.md")
	samples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(manual, -1)
	want := Default()
	want.MaxFixedSteps = 8
	if got, err := load(t, samples[0][1]); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the defaults read as %+v, %v", got, err)
	}
	if got, err := load(t, samples[1][1]); err != nil || got.Keys.Key("play") != "space" {
		t.Errorf("the keys read as %+v, %v", got.Keys, err)
	}
	for name := range setters {
		if !strings.Contains(manual, "| `"+name+"` |") {
			t.Errorf("%s is not in the table", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(read(f, "testdata/settings/v1.toml"))
	for content := range mistakes {
		f.Add(content)
	}
	placed := regexp.MustCompile(`^[1-9]\d*:[1-9]\d*: \P{Cc}+$`)
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := parse([]byte(content)); err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("%q is not one line that starts with a place", err)
		}
	})
}
