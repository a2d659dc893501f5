package english

import (
	"fmt"
	"slices"
	"strings"
)

// maxLength bounds the quadratic comparison: no real name is this long.
const maxLength = 100

// Index finds a name as a user has typed it, or returns -1. The exact name wins over one
// in other letter case, or with spaces around it.
func Index(names []string, typed string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	typed = strings.TrimSpace(typed)
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) })
}

// Suggest names the choice nearest to name, ready to follow another sentence. A wild guess would
// mislead, so if none is near, it lists the choices, or says nothing if they are many.
func Suggest(name string, choices []string) string {
	const maxListed = 10
	switch nearest := SuggestOne(name, choices); {
	case nearest != "" || len(choices) == 0 || len(choices) > maxListed:
		return nearest
	case len(choices) == 1:
		return " There is only " + choices[0] + "."
	}
	return " There are " + List(choices) + "."
}

// SuggestOne is [Suggest] for a message that lists the choices itself.
func SuggestOne(name string, choices []string) string {
	typed := fold(name)
	return didYouMean(nearestOf(typed, choices, func(choice []rune) bool {
		slips := min(len(typed)-1, max(1, 2*max(len(typed), len(choice))/5))
		return isShortFor(typed, choice) || isShortFor(choice, typed) || distance(typed, choice) <= slips
	}))
}

// SuggestNear is [Suggest] for a name that need not be a mistake. It suggests only the [Nearest].
func SuggestNear(name string, choices []string) string { return didYouMean(Nearest(name, choices)) }

// Nearest returns the choice that differs from name by only a few typing mistakes, or "".
func Nearest(name string, choices []string) string {
	typed := fold(name)
	return nearestOf(typed, choices, func(choice []rune) bool { return distance(typed, choice) <= min(len(typed)-1, max(1, len(typed)/4)) })
}

func nearestOf(typed []rune, choices []string, isNear func(choice []rune) bool) (nearest string) {
	least := 0
	for _, choice := range choices {
		if cost := cost(typed, fold(choice)); isNear(fold(choice)) && (nearest == "" || cost < least) {
			nearest, least = choice, cost
		}
	}
	return nearest
}

func didYouMean(choice string) string {
	if choice == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", choice)
}

// isShortFor reports whether a name begins with another, or has it as a part of some length.
func isShortFor(short, long []rune) bool {
	return len(short) > 1 && strings.HasPrefix(string(long), string(short)) || len(short) > 2 && strings.Contains(string(long), string(short))
}

func fold(name string) []rune {
	letters := []rune(strings.ToLower(strings.TrimSpace(name)))
	return letters[:min(len(letters), maxLength)]
}

// cost says how far a choice is from what was typed. An abbreviation costs more than one typo, and less than two.
func cost(typed, choice []rune) int {
	typoCost := 2 * distance(typed, choice)
	if isShortFor(typed, choice) {
		return min(typoCost, 3)
	}
	return typoCost
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			replace := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			d[i][j] = min(replace, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
