package editor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// External returns the command that opens a line of a file in the editor that VISUAL or EDITOR
// names, or nil if neither names one.
func External(path string, line int) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if editor == "" {
		return nil
	}
	return editorCommand(editor, path, max(1, line))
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
