package cli

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	projectRoot = "../.."
	modulePath  = "github.com/ecs-sandbox/ecs-sandbox/"
)

// mayImport gives, for each layer of docs/architecture.md, the layers below it.
// A package belongs to the longest layer that its path begins with.
var mayImport = map[string][]string{
	"ecs/english":  nil,
	"ecs/keycode":  nil,
	"ecs/value":    {"ecs/internal"},
	"ecs/trace":    {"ecs/internal"},
	"ecs/declare":  nil,
	"ecs/internal": nil,
	"ecs/userfile": nil,
	"ecs":          {"ecs/internal"},
	"ecs/inspect":  {"ecs/internal", "ecs"},
	"ecs/scene":    {"ecs/userfile", "ecs/internal", "ecs", "ecs/inspect"},
	"ecs/debug":    {"ecs/userfile", "ecs/internal", "ecs", "ecs/inspect", "ecs/scene"},
	"sims":         {"ecs", "ecs/inspect", "ecs/scene"},
	"sims/course":  nil,
	"sims/dungeon": {"ecs", "sims", "sims/script"},
	"sims/script":  append(engine, "sims"),
	"sims/lessons": append(engine, "sims", "sims/script", "sims/course"),
	"sims/launch":  append(engine, "sims", "sims/script", "sims/lessons"),
	"sims/study":   append(engine, "sims", "sims/script", "sims/lessons", "sims/launch", "sims/course"),
	"keymap":       {"ecs", "ecs/inspect"},
	"tui":          append(engine, "sims", "sims/script", "sims/lessons", "sims/launch", "sims/study", "keymap"),
	"tui/cli":      append(engine, "sims", "sims/script", "sims/lessons", "sims/launch", "sims/study", "keymap", "tui"),
}

// Any layer may import the leaves, which hold only words and plain data.
var leaves = []string{"ecs/english", "ecs/keycode", "ecs/value", "ecs/trace", "ecs/declare"}

var engine = []string{"ecs/userfile", "ecs", "ecs/inspect", "ecs/scene", "ecs/debug"}

func layerOf(path string) (layer string) {
	for candidate := range mayImport {
		if strings.HasPrefix(path+"/", candidate+"/") && len(candidate) > len(layer) {
			layer = candidate
		}
	}
	return layer
}

// objection says why a package must not import a path, or nothing if it may.
func objection(from, imported string) string {
	layer := layerOf(from)
	own, ours := strings.CutPrefix(imported, modulePath)
	host, _, _ := strings.Cut(imported, "/")
	foreign := !ours && strings.Contains(host, ".")
	switch {
	case ours && layerOf(own) != layer && !slices.Contains(leaves, own) && !slices.Contains(mayImport[layer], layerOf(own)):
		return "imports point one way"
	case layer == "sims" && from != "sims" && (foreign || ours && !slices.Contains([]string{"ecs", "ecs/scene", "sims"}, own)):
		return "a built-in sim uses only what any author does"
	case foreign && (layer == "ecs" || layer == "ecs/internal" || slices.Contains(leaves, layer)):
		return "the engine needs only the standard library"
	case foreign && !strings.HasPrefix(layer, "tui") && layer != "keymap" &&
		(strings.Contains(imported, "charmbracelet") || strings.Contains(imported, "tcell") || strings.HasSuffix(imported, "/term")):
		return "only the interface knows of terminals"
	case imported == "unsafe" && !strings.HasPrefix(layer, "ecs"):
		return "unsafe stays under ecs/"
	}
	return ""
}

// isPromised reports whether programs may rely on a package. Of a built-in sim, they may rely on its Sim.
func isPromised(path string) bool {
	isBuiltInSim := layerOf(path) == "sims" || path == "sims/dungeon"
	return isBuiltInSim || slices.Contains([]string{"ecs", "ecs/scene", "ecs/debug", "ecs/debug/command", "tui/cli"}, path)
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	packages := 0
	err := fs.WalkDir(os.DirFS(projectRoot), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		// Folders without Go have no imports, and commands are tools that nothing imports.
		found, _ := build.ImportDir(filepath.Join(projectRoot, path), 0)
		if len(found.GoFiles) == 0 || found.IsCommand() {
			return nil
		}
		packages++
		if !isPromised(path) && !strings.Contains(path, "/internal") && !strings.HasSuffix(found.Doc, " serves the sandbox, and can change in any release.") {
			t.Errorf("%s can be imported and is not promised, so its first sentence has to say that: %s", path, found.Doc)
		}
		for _, imported := range found.Imports {
			if why := objection(path, imported); why != "" {
				t.Errorf("%s imports %s, but %s", path, imported, why)
			}
		}
		return nil
	})
	if err != nil || packages < len(mayImport) {
		t.Fatalf("looked at %d packages: %v", packages, err)
	}
}

func TestTheImportRulesObject(t *testing.T) {
	for from, imported := range map[string]string{
		"ecs":                modulePath + "ecs/inspect",
		"ecs/debug/history":  modulePath + "sims",
		"ecs/internal/core":  "github.com/google/go-cmp/cmp",
		"sims/life":          modulePath + "ecs/inspect",
		"sims/study":         "github.com/charmbracelet/lipgloss",
		"tui/internal/panel": modulePath + "tui/cli",
		"keymap":             "unsafe",
	} {
		if objection(from, imported) == "" {
			t.Errorf("%s may import %s", from, imported)
		}
	}
}

func TestTheTopLevelHoldsNoOtherFoldersOrGoFiles(t *testing.T) {
	entries, err := os.ReadDir(projectRoot)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && (entry.IsDir() || strings.HasSuffix(name, ".go")) {
			got = append(got, name)
		}
	}
	if want := []string{"docs", "ecs", "keymap", "main.go", "sims", "testdata", "tui"}; !slices.Equal(got, want) {
		t.Errorf("the top level holds %v, want %v", got, want)
	}
}
