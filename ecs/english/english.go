// Package english serves the sandbox, and can change in any release. It writes the parts of
// messages: counts, lists, suggestions, and users' text made safe for a terminal. It also
// finds the name that a user means.
package english

import (
	"slices"
	"strconv"
	"strings"
)

// Count writes a number and a noun: "1 frame", "2 entities", "1200 hashes".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Plural(n, noun) }

// Plural returns the form of a regular noun that goes with a number.
func Plural(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "ty"), strings.HasSuffix(noun, "ry"):
		return strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}

// Words returns a word, such as its name, for each item.
func Words[T any](items []T, word func(T) string) (words []string) {
	words = slices.Grow(words, len(items))
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

// List writes "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Shorten cuts a text to a number of characters, of which the last is then an ellipsis.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
