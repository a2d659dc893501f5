package terminal

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

var teaKeys = func() map[string]tea.KeyType {
	keys := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if name := key.String(); name != "" {
			keys[name] = key
		}
	}
	return keys
}()

// TeaKey returns a stroke as the widgets of Bubbles take it, if they have a name for it.
func TeaKey(stroke keymap.Stroke) (tea.KeyMsg, bool) {
	name, alt := strings.CutPrefix(stroke.Name, "alt+")
	if key, ok := teaKeys[name]; ok {
		return tea.KeyMsg{Type: key, Runes: []rune(stroke.Text), Alt: alt}, true
	}
	chars := []rune(cmp.Or(stroke.Text, name)) // under Caps Lock the two differ
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: chars, Alt: alt}, len(chars) == 1
}
