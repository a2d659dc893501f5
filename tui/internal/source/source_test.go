package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

func TestReadPrefersTheSimsOwnFilesToTheDisk(t *testing.T) {
	onDisk := filepath.Join(t.TempDir(), "disk.go")
	if err := os.WriteFile(onDisk, []byte("\ufeffdisk"), 0o644); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"walk.go": {Data: []byte("top")}, "src/walk.go": {Data: []byte("nested")}}
	for name, want := range map[string]string{"/far/away/walk.go": "top", "/far/src/walk.go": "nested", onDisk: "disk"} {
		if got, err := Read(files, name); got != want {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, want)
		}
	}
	if _, err := Read(nil, "/far/away/walk.go"); err == nil {
		t.Error("a file that is nowhere was read")
	}
}

func TestHighlightKeepsTheLinesAndSpellsOutControlCodes(t *testing.T) {
	th := theme.New(theme.Dark, 0)
	for _, name := range []string{"a.go", "a.ts"} {
		lines := Highlight(name, "/* one\r\n\r\n*/\r\n\treturn \"\x1b[2J\"", th)
		if !strings.Contains(lines[3], th.Keyword.Render("return")) {
			t.Errorf("%s: %q", name, lines[3])
		}
		for i := range lines {
			lines[i] = ansi.Strip(lines[i])
		}
		if want := []string{"/* one", "", "*/", `  return "\x1b[2J"`}; !slices.Equal(lines, want) {
			t.Errorf("%s: got %q, want %q", name, lines, want)
		}
	}
}
