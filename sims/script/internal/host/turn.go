package host

import "github.com/dop251/goja"

// A turn is one run of a system, or the loading of the modules.
type turn struct {
	number  int
	running bool
	// writes goes up whenever a built-in component may have changed, so that views know when to reload it.
	writes int
	actor

	// unhandled holds the rejected promises that have no handler.
	unhandled []*goja.Promise
	timeouts  timeouts

	events, lines, characters int
}

// An actor is whose code runs within a turn: the system, or an observer that it has set off.
type actor struct {
	// system is nil while the modules load, and in a hook.
	system *system

	readOnlyWrites []*readOnlyWrite
	replaced       map[slot]bool
	compared       []comparison
	// readMissingField is set once it has read a field that a warning has named.
	readMissingField bool
}
