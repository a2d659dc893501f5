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
	*common
	module *bundle.Instance
	index  int
	// statics is set for a class or a function, whose own fields are the variable's value.
	statics bool
	export  cachedExport
}

func (v *moduleVariable) Value() value.Value {
	if !v.export.isCurrent(v.turn) {
		export := v.js.mirror.Export
		if v.statics {
			export = v.js.mirror.ExportStatics
		}
		v.export.update(v.turn, export(v.module.Get(v.index), v.export.value))
	}
	return v.export.value
}

func (v *moduleVariable) Part(fields []string) (value.Value, bool) {
	if v.export.isCurrent(v.turn) {
		return value.Value{}, false
	}
	return v.js.mirror.Part(v.module.Get(v.index), fields)
}

// UnchangedSince never knows, since nothing watches a variable.
func (*moduleVariable) UnchangedSince([]string) (int, bool) { return 0, false }

func (v *moduleVariable) Set(fields []string, to value.Value) *value.FieldError {
	if v.statics && len(fields) == 0 {
		return &value.FieldError{Problem: "is a class or a function. Name one of its fields"}
	}
	was := v.module.Get(v.index)
	next, wrong := v.js.mirror.Set(was, mirror.Assignment{Shown: v.Value(), Fields: fields, To: to})
	if wrong == nil && next != was && v.module.Set(v.index, next) != nil {
		wrong = &value.FieldError{Problem: "is a constant that cannot be assigned. Declare it with let"}
	}
	v.turn.invalidateExports()
	return wrong
}

// showVariables adds the script's module variables to the world, once the modules have run.
func (h *host) showVariables() error {
	module := h.js.instanceOf(h.js.program)
	shown, aliases := h.stateVariables(module)
	uses := map[string]int{}
	for _, v := range shown {
		uses[module.Variables()[v.index].Name]++
	}
	users := h.variableUsers(module, aliases)
	for _, v := range shown {
		declared := module.Variables()[v.index]
		about := inspect.Variable{Name: declared.Name, Source: declared.Source, Constant: declared.Keyword == "const" && !v.statics, Statics: v.statics}
		if uses[declared.Name] > 1 {
			about.Name = declared.Source.File + ":" + declared.Name
		}
		if err := h.engine.AddVariable(about, v, users[v.index]); err != nil {
			return err
		}
	}
	return nil
}

// stateVariables returns the variables that can hold state. esbuild gives a class that names
// itself a second variable. aliases maps the index of that one to the index of the first.
func (h *host) stateVariables(module *bundle.Instance) (shown []*moduleVariable, aliases map[int]int) {
	aliases, first := map[int]int{}, map[goja.Value]int{}
	for i, declared := range module.Variables() {
		if bundle.InPackage(declared.Source.File) {
			continue // They would hide the script's own in a long list. Keyframes and reloads still carry them.
		}
		initial := module.Get(i)
		v := &moduleVariable{common: h.common, module: module, index: i}
		v.statics = declared.Keyword != "let" && declared.Keyword != "var" && h.js.canHaveStatics(initial)
		if v.statics {
			if original, isAlias := first[initial]; isAlias {
				aliases[i] = original
			} else if declared.Written {
				first[initial], shown = i, append(shown, v)
			}
		} else if declared.Keyword != "" && !h.js.isCode(initial, declared.Keyword == "const") {
			shown = append(shown, v)
		}
	}
	return shown, aliases
}

// canHaveStatics reports whether v is a class of the script's, or a function of its that has fields.
func (js *interpreter) canHaveStatics(v goja.Value) bool {
	if !isFunction(v) {
		return false
	}
	described := js.program.Function(js.heap.SourceOf(v))
	return described != nil && (described.IsClass || len(mirror.Bare(v).Keys()) > 0)
}

// isCode reports whether a variable's first value is part of the program, and not state. That is true of
// a handle, such as a component or a system. A constant may also hold a function, or a list or an object of handles.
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
