package debugger

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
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

func side(before bool) string {
	if before {
		return "before"
	}
	return "after"
}

// keywords are the words that could be taken for a part of the line where a name stands.
var keywords = []string{"event", "error", "when", "where", "before", "after", "step"}

// Quoted puts a name in quotes if the console would not otherwise read it back.
func Quoted(name string) string {
	quoted := strconv.Quote(name)
	if _, isKeyword := expression.Match(name, keywords); isKeyword || strings.ContainsAny(name, " ,'=!()[]{}") || quoted != `"`+name+`"` {
		return quoted
	}
	return name
}
