package guide

import (
	"runtime"
	"slices"
	"testing"
)

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no shell to pass a line to")
	}
	for editor, want := range map[string][]string{
		"vim":         {"vim", "+7", "/a b.ts"},
		"/opt/bin/hx": {"/opt/bin/hx", "/a b.ts:7"},
		"Notepad.exe": {"Notepad.exe", "/a b.ts"},
		"code --wait": {"sh", "-c", `code --wait "$@"`, "code", "--goto", "/a b.ts:7"},
	} {
		if got := editorCommand(editor, "/a b.ts", 7).Args; !slices.Equal(got, want) {
			t.Errorf("%s gave %q, want %q", editor, got, want)
		}
	}
}
