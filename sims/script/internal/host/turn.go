package host

import "github.com/dop251/goja"

// A turn is one run of a system, or the loading of the modules.
type turn struct {
	number  int
	running bool
	// system is nil while the modules load.
	system *system
	// writes goes up whenever a built-in component may have changed, so that views know when to reload it.
	writes int

	readOnlyWrites []*readOnlyWrite
	replaced       map[slot]bool
	compared       []comparison
	// readMissingField is set once the turn has read a field that a warning has named.
	readMissingField bool
	// unheard holds the rejected promises that have no handler.
	unhandled []*goja.Promise
	timeouts  timeouts

	events, lines, characters int
}
