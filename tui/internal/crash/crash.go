// Package crash outlives a fatal error, such as running out of memory, a panic in a
// sim's own goroutine, or kill -9. Go can recover from none of them, so a second
// process, the watcher, restores the terminal and says what happened.
//
// The watcher is this same program, in one of two places:
//
//   - In ecs-sandbox it is the parent, from the moment that this package starts. The
//     shell then waits for its report, and it chooses the exit status.
//     With [Watch] it is also the parent of a Go sim that it has built.
//   - In any other program, [HoldScreen] starts it as a child, which never gets as far
//     as main. It holds a crashing process back until the terminal is restored.
//
// The watched process keeps its status in memory that the two share, and the Go
// runtime's standard error leads to the watcher. Only Unix systems have a watcher.
package crash

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// OffVariable is the environment variable that makes the program run without a watcher.
// A debugger wants that, and so does qemu, which sometimes hangs in a fork.
const OffVariable = "ECS_SANDBOX_NO_WATCHER"

// Module is the path of this module, and so of the program ecs-sandbox.
const Module = "github.com/ecs-sandbox/ecs-sandbox"

// IsOfficial reports whether this is ecs-sandbox itself, and not a user's program.
func IsOfficial() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && info.Path == Module
}

// process is the state of this process. There is one, as there is one terminal.
var process = struct {
	sync.Mutex
	status status
	// releaseScreen is nil unless the sandbox has the terminal.
	releaseScreen func()
	// resumeCommand is empty unless `PROGRAM resume` would not find the run.
	resumeCommand string
}{status: make(status, statusSize)}

// SetSystem notes the system that is running, or "" for none.
func SetSystem(label string) {
	process.Lock()
	process.status.setSystem(label)
	process.Unlock()
}

// SetResumable notes whether the run on the screen is being kept.
func SetResumable(resumable bool) { setFlag(resumableFlag, resumable) }

// SetResumeCommand notes what the user types to resume a run of this process or of its child.
func SetResumeCommand(command string) {
	process.Lock()
	defer process.Unlock()
	process.resumeCommand = command
}

func setFlag(f flag, on bool) {
	process.Lock()
	defer process.Unlock()
	process.status.set(f, on)
}

// HoldScreen notes that the sandbox is about to take over the terminal. Call the
// result once the terminal has been given back. [Fatal] gives it back through release.
func HoldScreen(release func()) (released func()) {
	stopWatching := watchFromChild()
	released = sync.OnceFunc(func() {
		setScreen(nil)
		stopWatching()
	})
	setScreen(func() {
		release()
		released()
	})
	return released
}

func setScreen(release func()) {
	process.Lock()
	defer process.Unlock()
	process.releaseScreen = release
	process.status.set(screenFlag, release != nil)
}

// Exit ends the process in good order, so that the watcher has nothing to report.
func Exit(code int) {
	setFlag(exitedFlag, true)
	os.Exit(code)
}

var firstFatal sync.Mutex

// Fatal ends the process because of a system that cannot be stopped in any other way.
// Any goroutine may call it.
func Fatal(cause error) {
	firstFatal.Lock() // never unlocked, so that a second caller waits for the exit
	process.Lock()
	release, resumable := process.releaseScreen, process.status.has(resumableFlag)
	process.Unlock()
	if release != nil {
		release()
	}
	fmt.Fprint(os.Stderr, report{cause: cause.Error(), resumable: resumable}.format(os.Stderr))
	Exit(1)
}

// A report tells the user why the program has ended.
type report struct {
	cause string
	// system is the one that was running, and stack that of the goroutine which failed.
	system, stack string
	resumable     bool
}

func (r report) format(to io.Writer) string {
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
		process.Lock()
		message += fmt.Sprintf("Your run is kept. `%s` opens it.\n", cmp.Or(process.resumeCommand, program+" resume"))
		process.Unlock()
	}
	if file, ok := to.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return "\r\x1b[K" + english.SafeLines(message) // over any line of progress
	}
	return english.SafeLines(message)
}
