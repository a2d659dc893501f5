package command

import (
	"slices"
	"strconv"
	"strings"
)

// This file helps commands to write themselves as console lines.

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
