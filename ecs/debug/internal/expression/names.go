package expression

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

// Match returns the choice that is name, in any letter case, or else name itself.
func Match(name string, choices []string) (string, bool) {
	if i := english.Index(choices, name); i >= 0 {
		return choices[i], true
	}
	return name, false
}

// Unquote returns a text without the quotes around it, and whether it had any.
func Unquote(text string) (string, bool) {
	last := len(text) - 1
	if last < 1 || text[0] != text[last] || text[0] != '"' && text[0] != '\'' {
		return text, false
	}
	if unquoted, err := strconv.Unquote(text); err == nil {
		return unquoted, true
	}
	return text[1:last], true
}

// Lookup is Match for a name that has to be known. Its error suggests the nearest choice.
func Lookup(kind, name string, choices []string) (string, error) {
	name, known := Match(name, choices)
	if !known {
		return name, inspect.NewUnknownNameError(kind, name, fmt.Sprintf("there is no %s %q.%s", kind, name, english.Suggest(name, choices)))
	}
	return name, nil
}

// Component is Lookup for a component. It says so if the name is that of a relation.
func Component(w *inspect.World, name string) (string, error) {
	name, err := Lookup("component", name, w.KnownComponents())
	if relation, isRelation := Match(name, RelationNames(w)); err != nil && isRelation {
		return name, inspect.NewUnknownNameError("component", name, relation+" is a relation, not a component. `relate` and `unrelate` edit its links")
	}
	return name, err
}

// FindEntity takes a name in any letter case, an id such as "9v1", or a label such
// as "Enemy 9v1". An id gives its entity even if that is not alive.
func FindEntity(w *inspect.World, name string) ecs.Entity {
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	id := parseID(lastWord)
	if id != 0 && lastWord == name {
		return id
	}
	if e := cmp.Or(w.Find(name), id); e != 0 {
		return e
	}
	for _, other := range w.Names() {
		if strings.EqualFold(other, name) {
			return w.Find(other)
		}
	}
	return 0
}

// EntityNames returns the different names of entities, up to as many as are worth suggesting.
func EntityNames(w *inspect.World) []string {
	const maxNames = 1000
	var names []string
	seen := map[string]bool{"": true}
	for _, name := range w.Names() {
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
		if len(names) == maxNames {
			break
		}
	}
	return names
}

// VariableNames names a script's module variables.
func VariableNames(w *inspect.World) []string {
	return english.Words(w.Variables(), func(v inspect.Variable) string { return v.Name })
}

// variablesCalled returns the module variables that a name could mean.
func variablesCalled(w *inspect.World, name string) (called []inspect.Variable) {
	for _, variable := range w.Variables() {
		if variable.Name == name || variable.Source.File+":"+variable.Name == name {
			return []inspect.Variable{variable}
		}
		if strings.EqualFold(variable.Name, name) || strings.HasSuffix(variable.Name, ":"+name) {
			called = append(called, variable)
		}
	}
	return called
}

// keywords are the words that could be taken for a part of the line where a name stands.
var keywords = []string{"event", "error", "when", "where", "before", "after", "step"}

// Quoted puts a name in quotes if the console would not otherwise read it back.
func Quoted(name string) string {
	quoted := strconv.Quote(name)
	if _, isKeyword := Match(name, keywords); isKeyword || strings.ContainsAny(name, " ,'=!()[]{}") || quoted != `"`+name+`"` {
		return quoted
	}
	return name
}

// textOrID matches text in quotes, or an id such as 9v1 outside them.
var textOrID = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|` + "`[^`]*`" + `|\b\d+v\d+\b`)

// disguiseIDs turns each id such as 9v1 into a name of the same length, which expr can read.
func disguiseIDs(source string) string {
	return textOrID.ReplaceAllStringFunc(source, func(match string) string {
		if match[0] < '0' || match[0] > '9' {
			return match
		}
		return "$" + match[1:]
	})
}

// idIn returns the id that a match of textOrID is or ends in, such as 9v1 or "Enemy 9v1", or zero.
func idIn(match string) ecs.Entity {
	text := strings.Trim(match, "\"'`")
	return parseID(text[strings.LastIndexByte(text, ' ')+1:])
}

// IDs returns the entities that an expression names by their ids.
func IDs(source string) (ids []ecs.Entity) {
	for _, match := range textOrID.FindAllString(source, -1) {
		if e := idIn(match); e != 0 {
			ids = append(ids, e)
		}
	}
	return ids
}

// ReplaceIDs returns an expression with other ids in the place of some.
func ReplaceIDs(source string, others map[ecs.Entity]ecs.Entity) string {
	return textOrID.ReplaceAllStringFunc(source, func(match string) string {
		if other, replaced := others[idIn(match)]; replaced {
			return strings.Replace(match, idIn(match).String(), other.String(), 1)
		}
		return match
	})
}

// parseID returns zero for what is no id.
func parseID(text string) ecs.Entity {
	indexText, generationText, found := strings.Cut(text, "v")
	if !found {
		return 0
	}
	index, badIndex := strconv.ParseUint(indexText, 10, 24)
	generation, badGeneration := strconv.ParseUint(generationText, 10, 29)
	if badIndex != nil || badGeneration != nil || index == 0 || generation == 0 {
		return 0
	}
	return entity.New(uint32(index), uint32(generation))
}
