package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// hooks is world.onSpawn and world.onDespawn. The engine keeps hooks outside the world,
// so a keyframe is of use only until the next one comes or goes.
type hooks struct {
	js     *interpreter
	engine *inspect.Host
	runner *runner

	listeners []*listener
	// changes counts the hooks that have come and gone.
	changes int
}

type listener struct {
	function goja.Value
	at       trace.Source
}

// maxListeners ends a system that subscribes again in every frame.
const maxListeners = 1000

// add adds a listener, and returns the function that removes it.
func (hs *hooks) add(kind inspect.OccasionKind, function goja.Value, method string) goja.Value {
	body, ok := goja.AssertFunction(function)
	switch {
	case !ok:
		throw("%s needs a function, not %s", method, hs.js.show(function))
	case len(hs.listeners) == maxListeners:
		throw("the world has %d listeners, which is the limit. Call %s once, in Startup", maxListeners, method)
	}
	l := &listener{function, hs.js.here()}
	remove := hs.engine.Hook(kind, l.at, func(e ecs.Entity) error {
		return hs.runner.runSystem(hs.runner.ctx, nil, func() (goja.Value, error) { return body(goja.Undefined(), hs.js.id(e)) })
	})
	hs.listeners = append(hs.listeners, l)
	hs.changes++
	return hs.js.function(func(goja.FunctionCall) goja.Value {
		if at := slices.Index(hs.listeners, l); at >= 0 {
			remove()
			hs.listeners = slices.Delete(hs.listeners, at, at+1)
			hs.changes++
		}
		return nil
	})
}
