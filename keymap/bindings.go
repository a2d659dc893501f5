package keymap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A Binding ties one of the sandbox's actions to its keys.
type Binding struct {
	Action string   // "play", or "systems.break" for one that belongs to a panel
	Keys   []string // as in [Stroke.Name]
	Group  string   // its heading in the help
	Help   string
}

// Bindings lists every action, in the order of the help.
type Bindings []Binding

// Capture is the focus while every key goes to the sim. See [Bindings.Action].
const Capture = "capture"

// Editor is the focus while every key goes to the editor.
const Editor = "editor"

// IsEditors reports whether an action works in the editor, and so nowhere else.
func IsEditors(action string) bool { return Binding{Action: action}.scope() == Editor }

// DefaultBindings returns the keys that the sandbox comes with.
func DefaultBindings() Bindings {
	var bindings Bindings
	for _, section := range table {
		for _, row := range section.rows {
			bindings = append(bindings, Binding{row.action, strings.Fields(row.keys), section.group, row.help})
		}
	}
	return bindings
}

// Action returns what a stroke does, or "" if it is the sim's. The focus is a
// panel ("world", "systems", "events", "inspector" or any other list), or [Capture].
//
// On a keyboard that is not a US one, the keys at WASD are the sim's in World, and a
// letter of another alphabet stands for the key at its place.
func (b Bindings) Action(stroke Stroke, focus string) string {
	if focus == "world" && stroke.isMovedWalkingKey() {
		return ""
	}
	// Settings may bind a full-width character itself.
	if action := cmp.Or(b.actionNamed(stroke.fullWidthName(), focus), b.actionNamed(stroke.Name, focus)); action != "" {
		return action
	}
	if name := stroke.nameByPlace(); name != "" {
		return b.actionNamed(name, focus)
	}
	// A panel's own keys are left out here, since walking with Shift would press them.
	if action := b.actionNamed(stroke.nameWithoutCapsLock(), focus); !strings.Contains(action, ".") {
		return action
	}
	return ""
}

func (b Bindings) actionNamed(name, focus string) string {
	for _, binding := range b {
		if slices.Contains(binding.Keys, name) && binding.worksIn(focus) {
			return binding.Action
		}
	}
	return ""
}

// Key returns an action's first key, for a hint. It is "" if there is none.
func (b Bindings) Key(action string) string {
	if i := b.index(action); i >= 0 && len(b[i].Keys) > 0 {
		return b[i].Keys[0]
	}
	return ""
}

// Rebind returns a copy in which the given actions have other keys. The changes
// apply together, so two actions can swap. An error is a [*BindingError].
func (b Bindings) Rebind(changes map[string][]string) (Bindings, error) {
	rebound := slices.Clone(b)
	actions := slices.Sorted(maps.Keys(changes))
	for _, action := range actions {
		i := b.index(action)
		if i < 0 {
			return nil, &BindingError{action, fmt.Sprintf("unknown action %q.%s", action, english.Suggest(action, b.Actions()))}
		}
		rebound[i].Keys = nil
		for _, written := range changes[action] {
			name, err := parseKeyName(written)
			if err != nil {
				return nil, &BindingError{action, err.Error()}
			}
			rebound[i].Keys = append(rebound[i].Keys, name)
		}
	}
	rebound.giveWay(changes)
	for _, action := range actions {
		if err := rebound.conflict(rebound[b.index(action)]); err != nil {
			return nil, err
		}
	}
	return rebound, nil
}

// Without returns a copy in which some actions have no keys.
func (b Bindings) Without(actions ...string) Bindings {
	fewer := slices.Clone(b)
	for _, action := range actions {
		fewer[b.index(action)].Keys = nil
	}
	return fewer
}

// giveWay takes from each unchanged action a later key that the user has given to another.
func (b Bindings) giveWay(changes map[string][]string) {
	for i, binding := range b {
		if _, changed := changes[binding.Action]; changed {
			continue
		}
		b[i].Keys = slices.DeleteFunc(slices.Clone(binding.Keys), func(key string) bool {
			isLater := slices.Contains(strings.Fields(laterKeys[binding.Action]), key)
			return isLater && b.conflict(Binding{Action: binding.Action, Keys: []string{key}}) != nil
		})
	}
}

// A BindingError says why an action cannot have the keys it was given.
type BindingError struct {
	Action string
	reason string
}

func (e *BindingError) Error() string { return e.reason }

func (b Bindings) conflict(binding Binding) error {
	if binding.Action == "quit-now" && len(binding.Keys) == 0 {
		return &BindingError{binding.Action, "quit-now needs a key, since it is the one way out that always works"}
	}
	for _, other := range b {
		if other.Action == binding.Action || !binding.worksIn(other.scope()) && !other.worksIn(binding.scope()) {
			continue
		}
		for _, key := range binding.Keys {
			if slices.Contains(other.Keys, key) {
				return &BindingError{binding.Action, fmt.Sprintf(
					"%q is bound to both %s and %s. Give %[3]s another key, or [] for none.", key, binding.Action, other.Action)}
			}
		}
	}
	return nil
}

func (b Bindings) index(action string) int {
	return slices.IndexFunc(b, func(binding Binding) bool { return binding.Action == action })
}

// scope is the part of an action before its dot, and "" for a global action.
func (b Binding) scope() string {
	if scope, _, found := strings.Cut(b.Action, "."); found {
		return scope
	}
	return ""
}

func (b Binding) worksIn(focus string) bool {
	switch scope := b.scope(); {
	case focus == Capture:
		return slices.Contains(uncaptured, b.Action)
	case focus == Editor:
		return scope == Editor
	case scope == "list":
		return focus != "world"
	default:
		return scope == "" || scope == focus
	}
}

// Actions returns the names of all actions.
func (b Bindings) Actions() []string {
	return english.Words(b, func(binding Binding) string { return binding.Action })
}
