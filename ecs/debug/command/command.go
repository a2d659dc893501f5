// Package command holds the console's commands as Go values, for debug.Timeline.Do.
//
// A command names things as a user would. Its paths, entities, values and conditions are
// text in the console's language, and are looked up when it runs.
package command

// A Command is one of the types of this package.
type Command interface {
	// String returns the console line that says the same.
	String() string
}
