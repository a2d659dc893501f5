package english

import (
	"fmt"
	"slices"
	"strings"
)

// maxLength bounds the quadratic comparison: no real name is this long.
const maxLength = 100

// Index finds a name as a user has typed it, or returns -1. The very name wins over one
// in other letter case, or with spaces around it.
func Index(names []string, typed string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	typed = strings.TrimSpace(typed)
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) })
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
		return distance(typed, fold(choice)) > max(1, len(typed)/4)
	}))
}

func fold(name string) []rune {
	letters := []rune(strings.ToLower(strings.TrimSpace(name)))
	return letters[:min(len(letters), maxLength)]
}

// cost ranks an abbreviation between one typo and two, however much it leaves out.
func cost(typed, choice []rune) int {
	typoCost := 2 * distance(typed, choice)
	if len(typed) > 1 && strings.Contains(string(choice), string(typed)) {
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
