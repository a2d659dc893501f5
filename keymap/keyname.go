package keymap

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// parseKeyName turns a key as someone wrote it, such as "Ctrl + R", into the
// name that its strokes have.
func parseKeyName(written string) (string, error) {
	if written == " " {
		return "space", nil
	}
	mods, key := cutModifiers(strings.TrimSpace(written))
	if strings.EqualFold(key, "space") {
		key = " "
	}
	if char, size := utf8.DecodeRuneInString(key); size > 0 && size == len(key) && unicode.IsGraphic(char) {
		if mods&tcell.ModShift != 0 && (!unicode.IsLetter(char) || mods&tcell.ModCtrl != 0) {
			return "", fmt.Errorf("terminals cannot report %q: leave out shift, and write the character that it types", written)
		}
		return charName(char, mods), nil
	}
	choices := []string{prefix(mods) + "space"}
	for named := range maps.Values(namedKeys) {
		if strings.EqualFold(key, named.name) || strings.EqualFold(key, string(named.code)) {
			return prefix(mods) + named.name, nil
		}
		choices = append(choices, prefix(mods)+named.name)
	}
	slices.Sort(choices)
	// A long name that ends in one character is "KeyP", or a misspelt modifier.
	if last, size := utf8.DecodeLastRuneInString(key); size > 0 {
		switch start := strings.ToLower(key[:len(key)-size]); {
		case start == "key" || start == "digit":
			return "", fmt.Errorf("unknown key %q. Did you mean %q?", written, prefix(mods)+string(unicode.ToLower(last)))
		case strings.HasSuffix(start, "+") || strings.HasSuffix(start, "-"):
			choices = []string{charName(last, tcell.ModCtrl), charName(last, tcell.ModAlt)}
		}
	}
	return "", fmt.Errorf("unknown key %q.%s", written, english.Suggest(written, choices))
}

func cutModifiers(written string) (mods tcell.ModMask, key string) {
	if first, rest, found := strings.Cut(written, "+"); found && rest != "" {
		for _, modifier := range modifiers {
			if strings.EqualFold(strings.TrimSpace(first)+"+", modifier.name) {
				mods, key = cutModifiers(strings.TrimSpace(rest))
				return mods | modifier.mask, key
			}
		}
	}
	return 0, written
}
