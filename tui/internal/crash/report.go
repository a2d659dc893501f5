package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A report tells the user why the program has ended.
type report struct {
	cause string
	// system is the one that was running, and stack that of the goroutine which failed.
	system, stack string
	resumable     bool
}

func (r report) format(to *os.File) string {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	message := program + ": "
	if r.system != "" {
		message += fmt.Sprintf("ended while the system %s was running: ", english.Safe(r.system))
	}
	message += r.cause + "\n"
	if r.stack != "" {
		message += "\n" + r.stack + "\n"
	}
	if r.resumable {
		message += fmt.Sprintf("Your run is kept. `%s resume` opens it.\n", program)
	}
	if term.IsTerminal(int(to.Fd())) {
		return "\r\x1b[K" + english.SafeLines(message) // over any line of progress
	}
	return english.SafeLines(message)
}
