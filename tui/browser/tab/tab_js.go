// Package tab serves the sandbox, and can change in any release.
// It is the program's way to the page that runs it. The other end is page/worker.ts.
package tab

import (
	"os"
	"syscall/js"
)

var page = js.Global().Get("page")

// Site returns the page's address, without a link.
func Site() string { return os.Getenv("ECS_SANDBOX_SITE") }

// IsApart reports whether the page has opened a stranger's run, and so keeps nothing.
func IsApart() bool { return os.Getenv("ECS_SANDBOX_APART") == "true" }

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
