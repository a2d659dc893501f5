package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

// An entry is one "name = value" of the file.
type entry struct {
	name  string // with the tables around it: "keys.world.fit"
	at    unstable.Position
	value value
}

// A value is a string or a number as written, or a list of them.
type value struct {
	kind  unstable.Kind
	text  string
	items []value
}

func (e entry) errorf(format string, args ...any) error {
	return fmt.Errorf("%d:%d: %s", e.at.Line, e.at.Column, english.Safe(fmt.Sprintf(format, args...)))
}

// parse reads a file. Its errors start with a line and a column.
func parse(source []byte) (Settings, error) {
	entries, err := readEntries(source)
	if err != nil {
		return Settings{}, err
	}
	// The version is read first. If the file is newer, that explains its unknown settings.
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.name == "version" }); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}

	settings, changes, seen := Default(), map[string][]string{}, map[string]entry{}
	for _, e := range entries {
		if first, twice := seen[e.name]; twice {
			return Settings{}, e.errorf("%s is already set on line %d", e.name, first.at.Line)
		}
		seen[e.name] = e

		action, isKey := strings.CutPrefix(e.name, "keys.")
		switch set, known := setters[e.name]; {
		case known:
			err = set(&settings, e.value)
		case isKey && setters[action] != nil && !isKeyList(action, e.value):
			return Settings{}, e.errorf("%s is a setting, not an action: move it above [keys]", action)
		case isKey:
			changes[action], err = e.value.keys()
		default:
			names := append(slices.Sorted(maps.Keys(setters)), actionNames()...)
			return Settings{}, e.errorf("unknown setting %q.%s", e.name, english.Suggest(e.name, names))
		}
		if err != nil {
			return Settings{}, e.errorf("%s %v", e.name, err)
		}
	}

	settings.Keys, err = settings.Keys.Rebind(changes)
	if bad, ok := errors.AsType[*keymap.BindingError](err); ok {
		return Settings{}, seen["keys."+bad.Action].errorf("%v", bad)
	}
	return settings, err
}

// isKeyList tells the action max-fixed-steps from the setting of the same name.
func isKeyList(action string, v value) bool {
	return v.kind != unstable.Integer && slices.Contains(actionNames(), "keys."+action)
}

func actionNames() []string {
	return english.Words(keymap.DefaultBindings(), func(b keymap.Binding) string { return "keys." + b.Action })
}

// readEntries flattens the file. It walks the syntax tree, because a decoded
// document no longer knows where its values were.
func readEntries(source []byte) ([]entry, error) {
	if err := toml.Unmarshal(source, &map[string]any{}); err != nil {
		return nil, syntaxError(source, err)
	}

	var parser unstable.Parser
	var entries []entry
	var add func(table string, pair *unstable.Node)
	add = func(table string, pair *unstable.Node) {
		name := table + nameOf(pair)
		if pair.Value().Kind == unstable.InlineTable {
			for pairs := pair.Value().Children(); pairs.Next(); {
				add(name+".", pairs.Node())
			}
			return
		}
		key := pair.Key()
		key.Next()
		entries = append(entries, entry{name, parser.Shape(key.Node().Raw).Start, valueOf(pair.Value())})
	}
	table := ""
	for parser.Reset(source); parser.NextExpression() && len(entries) <= maxEntries; {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			add(table, node)
		} else {
			table = nameOf(node) + "."
		}
	}
	return entries, nil
}

func syntaxError(source []byte, err error) error {
	line, column := 1, 1
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column = bad.Position()
	}
	place := entry{at: unstable.Position{Line: line, Column: column}}
	// Text pasted from a page brings curly quotes and spaces that only look plain.
	if lines := strings.Split(string(source), "\n"); line <= len(lines) && column <= len(lines[line-1]) {
		if char, size := utf8.DecodeRuneInString(lines[line-1][column-1:]); size > 1 {
			return place.errorf("unexpected character %#U. Type the line again with plain spaces and quotes.", char)
		}
	}
	return place.errorf(`%s. A line looks like: theme = "dark"`, strings.TrimPrefix(err.Error(), "toml: "))
}

// maxEntries is more than there are settings and actions, so a file that reaches
// it has an error among those already read.
const maxEntries = 1000

// nameOf forgives capitals, and underscores in place of hyphens.
func nameOf(node *unstable.Node) string {
	var parts []string
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
	}
	return strings.ReplaceAll(strings.ToLower(strings.Join(parts, ".")), "_", "-")
}

func valueOf(node *unstable.Node) value {
	v := value{kind: node.Kind, text: string(node.Data)}
	if node.Kind == unstable.Array {
		for items := node.Children(); items.Next(); {
			v.items = append(v.items, valueOf(items.Node()))
		}
	}
	return v
}
