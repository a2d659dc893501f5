package guide

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// splitLine returns the words of a shell's line.
func splitLine(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// quoteWord is for paths and flags, in which Windows allows no quote.
func quoteWord(word string) string { return `"` + word + `"` }

// shellCommand writes the command line itself, since cmd does not read Go's way of quoting.
// With /s it takes off only the outer quotes.
func shellCommand(line string) *exec.Cmd {
	cmd := exec.Command("cmd") //nolint:noctx // An editor is never ended with unsaved work.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}
