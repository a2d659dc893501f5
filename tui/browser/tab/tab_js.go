// Package tab serves the sandbox, and can change in any release.
// It is the program's way to the page that runs it. The other end is page/worker.ts.
package tab

import (
	"errors"
	"os"
	"syscall/js"
)

var page = js.Global().Get("page")

// Site returns the page's address, without a link.
func Site() string { return os.Getenv("ECS_SANDBOX_SITE") }

// NoteReturn gives the page the command line that leads back here, after a reload or a restart.
func NoteReturn(args []string) {
	list := js.Global().Get("Array").New()
	for _, arg := range args {
		list.Call("push", arg)
	}
	page.Call("noteReturn", list)
}

// NoteEnd says that the program is ending in good order, even if with an error.
func NoteEnd() { page.Call("noteEnd") }

// stuckScript is the digest of a script that has made the page restart the program.
var stuckScript = os.Getenv("ECS_SANDBOX_STUCK")

var errStuck = errors.New("this script got stuck in one operation that cannot be stopped, so it does not run until you change it. " +
	"Is an array, a string or a BigInt huge?")

// BeginTurn tells the page whose code is about to run, since a program that is stuck can tell it nothing more.
func BeginTurn(digest, who string) error {
	if digest == stuckScript {
		return errStuck
	}
	page.Call("noteTurn", digest, who)
	return nil
}
