package editor

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// splitLine returns the words of a shell's line.
func splitLine(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// quoteWord is for paths and flags, in which Windows allows no quote.
func quoteWord(word string) string { return `"` + word + `"` }

// shellCommand runs a line with more arguments. It writes the command line itself, since cmd does not
// read Go's way of quoting. With /s that takes off only the outer quotes.
func shellCommand(line string, arguments []string) *exec.Cmd {
	cmd := exec.Command("cmd") //nolint:noctx // An editor is never ended with unsaved work.
	cmd.Env = os.Environ()
	// cmd would expand a % in a path, even within quotes. It leaves the value of a variable as it is.
	for i, argument := range arguments {
		name := fmt.Sprint("ECS_SANDBOX_ARGUMENT_", i)
		cmd.Env, line = append(cmd.Env, name+"="+argument), line+" "+quoteWord("%"+name+"%")
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}
