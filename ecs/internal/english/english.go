// Package english writes counts and lists for messages.
package english

import (
	"fmt"
	"strings"
)

// Count writes a number and a noun, with a regular plural: "1 frame", "2 entities".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, found := strings.CutSuffix(noun, "ty"); found {
		noun = stem + "tie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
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
