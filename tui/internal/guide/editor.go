package guide

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/sandbox"
)

// edit hands the terminal to the user's editor. Line 0 is the top of the file.
func (g *Guide) edit(path string, line int) panel.Request {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), plainEditor())
	if editor == "" {
		return panel.Request{Say: "No editor was found, so set EDITOR. Or open " + shortPath(path) + " in any other window: each save counts."}
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return panel.Request{Say: err.Error()}
	}
	g.cue = &sandbox.Cue{Program: editorCommand(editor, absolute, max(1, line))}
	return panel.Request{}
}

// plainEditor returns the system's, the easiest first, or "".
func plainEditor() string {
	for _, name := range []string{"notepad", "nano", "editor", "vi"} {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return ""
}

// editorCommand takes the editor as Git does: a program, or a line of the shell such as "code --wait".
func editorCommand(editor, path string, line int) *exec.Cmd {
	words := strings.Fields(editor)
	if _, err := exec.LookPath(editor); err == nil {
		words = []string{editor} // Its path may have spaces.
	}
	var place []string
	switch strings.TrimSuffix(strings.ToLower(filepath.Base(strings.Trim(words[0], `"'`))), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		place = []string{"--goto", fmt.Sprint(path, ":", line)}
	case "subl", "zed", "hx", "helix":
		place = []string{fmt.Sprint(path, ":", line)}
	case "notepad", "open":
		place = []string{path}
	default:
		place = []string{fmt.Sprint("+", line), path}
	}
	if len(words) == 1 || runtime.GOOS == "windows" {
		return exec.Command(words[0], append(words[1:], place...)...) //nolint:noctx // An editor is never ended with unsaved work.
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, words[0]}, place...)...) //nolint:noctx // As above.
}

// lineOf returns the line of a script at which an error arose, or 0.
func lineOf(err error, script string) int {
	if failure, ok := errors.AsType[*trace.Failure](err); ok && filepath.Base(failure.Source.File) == filepath.Base(script) {
		return failure.Source.Line
	}
	return 0
}
