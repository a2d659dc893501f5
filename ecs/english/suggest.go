package english

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// maxLength bounds the quadratic comparison: no real name is this long.
const maxLength = 100

// Index finds a name as a user has typed it, or returns -1. The very name wins over one
// in other letter case, or with spaces around it.
func Index(names []string, typed string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) })
}

// Suggest names the choice nearest to name, ready to follow another sentence.
// It is empty when there are no choices.
func Suggest(name string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	nearest, least := "", 0
	for i, choice := range choices {
		if cost := cost(fold(name), fold(choice)); i == 0 || cost < least {
			nearest, least = choice, cost
		}
	}
	return fmt.Sprintf(" Did you mean %q?", nearest)
}

// SuggestNear is [Suggest] for a name that need not be a mistake. It suggests only what a
// few slips of the finger would explain.
func SuggestNear(name string, choices []string) string {
	typed := fold(name)
	return Suggest(name, slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return edlib.OSADamerauLevenshteinDistance(typed, fold(choice)) > max(1, utf8.RuneCountInString(typed)/4)
	}))
}

func fold(name string) string { return Shorten(strings.ToLower(strings.TrimSpace(name)), maxLength) }

// cost ranks an abbreviation between one typo and two, however much it leaves out.
func cost(typed, choice string) int {
	typoCost := 2 * edlib.OSADamerauLevenshteinDistance(typed, choice)
	if utf8.RuneCountInString(typed) > 1 && strings.Contains(choice, typed) {
		return min(typoCost, 3)
	}
	return typoCost
}
