package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// A moduleVariable is the world's view of one of the script's module variables.
type moduleVariable struct {
	js     *interpreter
	turn   *turn
	module *bundle.Instance
	index  int
	export cachedExport
}

func (v *moduleVariable) Value() value.Value {
	if !v.export.isCurrent(v.turn) {
		v.export.update(v.turn, v.js.mirror.Export(v.module.Get(v.index), v.export.value))
	}
	return v.export.value
}

func (v *moduleVariable) Assign(next value.Value) {
	// Only a constant that esbuild has left as one refuses, and the edit then shows no change.
	_ = v.module.Set(v.index, v.js.mirror.Patch(v.module.Get(v.index), v.Value(), next))
	v.turn.invalidateExports()
}

// showVariables adds the script's module variables to the world, once the modules have run.
func (h *host) showVariables() error {
	module := h.js.instanceOf(h.js.program)
	var shown []int
	uses := map[string]int{}
	for i, declared := range module.Variables() {
		if declared.Keyword != "" && !h.js.isCode(module.Get(i), declared.Keyword == "const") {
			shown = append(shown, i)
			uses[declared.Name]++
		}
	}
	h.js.mirror.Prototype = h.prototypeAfterReload
	users := h.variableUsers()
	for _, i := range shown {
		declared := module.Variables()[i]
		about := inspect.Variable{Name: declared.Name, Source: declared.Source, Constant: declared.Keyword == "const"}
		if uses[declared.Name] > 1 {
			about.Name = declared.Source.File + ":" + declared.Name
		}
		if err := h.store.engine.AddVariable(about, &moduleVariable{js: h.js, turn: h.store.turn, module: module, index: i}, users[i]...); err != nil {
			return err
		}
	}
	return nil
}

// variableUsers returns the systems whose code names each variable, by the variable's index.
func (h *host) variableUsers() map[int][]inspect.Guest {
	users := map[int][]inspect.Guest{}
	for _, s := range h.systems.all {
		var used []int
		for _, body := range s.functions {
			if function := h.js.program.Function(h.js.heap.SourceOf(body)); function != nil {
				used = append(used, h.js.program.VariablesUsedBy(function)...)
			}
		}
		slices.Sort(used)
		for _, i := range slices.Compact(used) {
			users[i] = append(users[i], s.guest)
		}
	}
	return users
}

// isCode reports whether a variable's first value is a part of the program and no state: a
// component, a system or the like, or a constant that holds a function or only components and the like.
func (js *interpreter) isCode(v goja.Value, constant bool) bool {
	if isHandle(v) || constant && isFunction(v) {
		return true
	}
	object := mirror.Bare(v)
	if !constant || object == nil || !js.isPlain(object) && object.ClassName() != "Array" {
		return false
	}
	if object.ClassName() == "Array" && !isHandle(js.mirror.Field(object, "0")) { // this spares a grid the listing of its keys
		return false
	}
	keys := object.Keys()
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !isHandle(js.mirror.Field(object, key)) })
}

func isFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// prototypeAfterReload gives the objects of a kept world the new code's class of the same
// name. In any other run data stays plain, as a recording of it would have it.
func (h *host) prototypeAfterReload(class string) *goja.Object {
	if !h.store.engine.TookOver() {
		return nil
	}
	module := h.js.instanceOf(h.js.program)
	for i, declared := range module.Variables() {
		if declared.Name == class && isFunction(module.Get(i)) {
			return mirror.Bare(h.js.mirror.Field(mirror.Bare(module.Get(i)), "prototype"))
		}
	}
	return nil
}
