package panel

import (
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

func number(n int) string { return strconv.Itoa(n) }

var keySymbols = map[string]string{
	"up": "↑", "down": "↓", "left": "←", "right": "→",
	"shift+up": "shift+↑", "shift+down": "shift+↓", "shift+left": "shift+←", "shift+right": "shift+→",
}

// KeyLabel is how a key's name appears on screen.
func KeyLabel(name string) string {
	if symbol, ok := keySymbols[name]; ok {
		return symbol
	}
	return name
}

// KeyLabels is KeyLabel for all the keys of an action.
func KeyLabels(names []string) (labels string) {
	for _, name := range names {
		labels += " " + english.Safe(KeyLabel(name))
	}
	return strings.TrimPrefix(labels, " ")
}
