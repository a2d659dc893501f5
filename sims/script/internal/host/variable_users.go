package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// variableUsers returns the systems whose code names each variable, by the variable's index.
func (h *host) variableUsers(module *bundle.Instance, aliases map[int]int) map[int]map[inspect.Guest]declare.Use {
	users := map[int]map[inspect.Guest]declare.Use{}
	for _, s := range h.systems.all {
		for _, mention := range h.mentionsBy(s) {
			index := mention.Variable
			if original, isAlias := aliases[index]; isAlias {
				index = original
			}
			if users[index] == nil {
				users[index] = map[inspect.Guest]declare.Use{}
			}
			use := mention.Use
			if use == declare.MayChange && h.js.holdsOnlyPrimitives(module.Get(mention.Variable), mention.Depth) {
				use = declare.OnlyReads
			}
			users[index][s.guest] = max(users[index][s.guest], use)
		}
	}
	return users
}

func (h *host) mentionsBy(s *system) (mentions []bundle.Mention) {
	for _, body := range s.functions {
		if function := h.js.program.Function(h.js.heap.SourceOf(body)); function != nil {
			mentions = append(mentions, h.js.program.MentionsBy(function)...)
		}
	}
	return mentions
}

// holdsOnlyPrimitives reports whether every value that lies depth fields deep in v is a number, a text or the like.
// A function that is given such a value cannot change it. Null and an empty object do not count: they may hold an object later.
func (js *interpreter) holdsOnlyPrimitives(v goja.Value, depth int) bool {
	// Looking through a larger value for each mention would slow loading down.
	const maxItems = 1000
	if _, isObject := v.(*goja.Object); !isObject {
		return !mirror.Absent(v)
	}
	object := mirror.Bare(v)
	if depth == 0 || object == nil {
		return false
	}
	var keys []string
	if js.isPlain(object) || object.ClassName() == "Array" && object.Get("length").ToInteger() <= maxItems {
		keys = object.Keys()
	}
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !js.holdsOnlyPrimitives(js.mirror.Field(object, key), depth-1) })
}
