// Package command holds the console's commands as Go values, for debug.Timeline.Do.
//
// A command names things as a user would. Its paths, entities, values and conditions are
// text in the console's language, and are looked up when it runs.
package command

import (
	"slices"
	"strconv"
	"strings"
)

// A Command is one of the types of this package.
type Command interface {
	// String returns the console line that says the same.
	String() string
}

// line joins the words that are not empty.
func line(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// clause writes a keyword and what follows it, or nothing if nothing follows.
func clause(keyword, text string) string {
	if text == "" {
		return ""
	}
	return keyword + " " + text
}

// optional writes a number that is left out when it is zero.
func optional(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func choose(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}
