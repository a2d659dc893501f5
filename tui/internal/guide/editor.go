package guide

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	if _, err := exec.LookPath(editor); err == nil {
		editor = quoteWord(editor) // Its path may have spaces.
	}
	return shellCommand(editor, placeArguments(programName(editor), path, line))
}

// programName returns "code" for "C:\My Tools\Code.exe" --wait, and "" for a line that it cannot split.
func programName(editor string) string {
	words, err := splitLine(editor)
	if err != nil || len(words) == 0 {
		return ""
	}
	name := strings.ToLower(filepath.Base(words[0]))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// placeArguments gives an unknown editor only the file, since it could take anything else for a file to create.
func placeArguments(program, path string, line int) []string {
	switch program {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", fmt.Sprint(path, ":", line)}
	case "subl", "zed", "hx", "helix":
		return []string{fmt.Sprint(path, ":", line)}
	case "vi", "vim", "nvim", "gvim", "mvim", "nano", "pico", "micro", "emacs", "emacsclient", "kak", "joe", "mcedit", "gedit", "editor":
		return []string{fmt.Sprint("+", line), path}
	}
	return []string{path}
}

// lineOf returns the line of a script at which an error arose, or 0.
func lineOf(err error, script string) int {
	if failure, ok := errors.AsType[*trace.Failure](err); ok && filepath.Base(failure.Source.File) == filepath.Base(script) {
		return failure.Source.Line
	}
	return 0
}
