package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func TestPatternsExpandAsOnWindows(t *testing.T) {
	t.Parallel()
	root, files := t.TempDir(), map[string]string{}
	for name := range strings.FieldsSeq("w[3]/a.ts w[3]/B.TS w[3]/._b.ts w[3]/cats w3/É.ts w3/sub/main.ts .git/a.ts w.ts") {
		files[name] = ""
	}
	if err := userfile.Create(root, files); err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{
		"w[3]/*.ts":   "w[3]/a.ts w[3]/B.TS",
		"w[3]/.*":     "w[3]/._b.ts",
		"w[3]":        "w[3]",
		"*/?.ts":      "w3/É.ts w[3]/a.ts w[3]/B.TS",
		"w?/é*":       "w3/É.ts",
		"*/*/main.ts": "w3/sub/main.ts",
		"w*/":         "w3 w[3]",
		"*.js":        "*.js",
		"none/*":      "none/*",
	} {
		got := strings.Join(expandPatterns([]string{root + "/" + pattern}), " ")
		if got = strings.ReplaceAll(filepath.ToSlash(got), filepath.ToSlash(root)+"/", ""); got != want {
			t.Errorf("%s gave %q, want %q", pattern, got, want)
		}
	}
}
