//go:build unix

package guide

import (
	"os/exec"
	"strings"

	"github.com/mattn/go-shellwords"
)

// splitLine returns the words of a shell's line.
func splitLine(line string) ([]string, error) { return shellwords.Parse(line) }

func quoteWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func shellCommand(line string) *exec.Cmd {
	return exec.Command("sh", "-c", line) //nolint:noctx // An editor is never ended with unsaved work.
}
