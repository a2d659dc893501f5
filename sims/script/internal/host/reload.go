package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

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
