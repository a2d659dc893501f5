//go:build !windows

package editor

import (
	"os/exec"
	"strings"

	"github.com/mattn/go-shellwords"
)

// splitLine returns the words of a shell's line.
func splitLine(line string) ([]string, error) { return shellwords.Parse(line) }

func quoteWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// shellCommand runs a line with more arguments, in which the shell sees nothing special.
func shellCommand(line string, arguments []string) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", line + ` "$@"`, "sh"}, arguments...)...) //nolint:noctx // An editor is never ended with unsaved work.
}
