package host

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// This file turns what a hook hands over into plain values. None of it runs the script's code.

// describe describes the script at a call's statement. values are the locals there.
func (c *call) describe(hook *bundle.Hook, values []goja.Value) trace.Line {
	line := trace.Line{
		Statement: c.at, Text: c.tracer.js.program.Quote(c.at.Source), Header: hook.Routine.Header, Results: c.trail.results(), Skipped: c.trail.skipped(hook),
	}
	for _, local := range hook.Locals {
		if v, isSet := c.tracer.local(hook, values, local.Name); isSet {
			line.Locals = append(line.Locals, trace.Local{Name: local.Name, Value: v})
		}
	}
	at := c.at.Source
	for in := c; in != nil && len(line.Calls) < maxCalls; at, in = in.calledAt, in.caller {
		line.Calls = append(line.Calls, trace.Call{Function: in.name(), Source: at})
		line.MoreCalls = in.depth
	}
	return line
}

// name returns the name of the call's function. A system's own function often has none, and gets the system's name.
func (c *call) name() string {
	name := c.tracer.js.functionAt(c.frame)
	if name == "" && c.actor != nil && (c.caller == nil || c.caller.actor != c.actor) {
		return c.actor.guest.Label()
	}
	return name
}

func (t *tracer) local(hook *bundle.Hook, values []goja.Value, name string) (value.Value, bool) {
	i := slices.IndexFunc(hook.Locals, func(local bundle.Local) bool { return local.Name == name })
	if i < 0 || values[i] == nil {
		return value.Value{}, false
	}
	v, isNamed := t.js.nameOf(values[i])
	if !isNamed {
		defer t.turn.lookAsTheScript()()
		v = t.js.mirror.Export(values[i], t.exports[name])
		t.exports[name] = v
	}
	return withMemberName(v, hook.Locals[i].Members), true
}

// results reads each target of a hook. values has a target's variable and keys, and then those of the next.
func (t *tracer) results(hook *bundle.Hook, values []goja.Value) (results []trace.Result) {
	defer t.turn.lookAsTheScript()()
	next := func() (v goja.Value) {
		v, values = values[0], values[1:]
		return v
	}
	for _, target := range hook.Targets {
		variable, fields, isReadable := next(), []string(nil), true
		for _, step := range target.Steps {
			if step != "" {
				fields = append(fields, step)
			} else if key := next(); goja.IsString(key) || goja.IsNumber(key) {
				fields = append(fields, key.String())
			} else {
				isReadable = false
			}
		}
		// What the engine has given a system says nothing about this call.
		if _, isNamed := t.js.nameOf(variable); isNamed || !isReadable {
			continue
		}
		if v, found := t.js.mirror.Glance(variable, fields); found {
			local := trace.Local{Name: target.Name + inspect.SpellFields(fields), Value: withMemberName(v, target.Members)}
			results = append(results, trace.Result{Line: hook.Line, Local: local})
		}
	}
	return results
}

func withMemberName(v value.Value, members map[float64]string) value.Value {
	if v.Kind() != value.Number || members == nil {
		return v
	}
	return v.WithName(members[v.Number()])
}

// nameOf returns a placeholder such as [Query] for an object of the engine's, which has no fields to show.
func (js *interpreter) nameOf(v goja.Value) (value.Value, bool) {
	object := mirror.Bare(v)
	switch {
	case object == nil:
		return value.Value{}, false
	case isHandle(object):
		return value.OfUnseen(labelOf(object)), true
	case js.names[object] != "":
		return value.OfUnseen(js.names[object]), true
	}
	return value.Value{}, false
}

// named gives an object of the engine's the name that nameOf shows.
func (js *interpreter) named(name string, object *goja.Object) *goja.Object {
	js.names[object] = name
	return object
}

// lookAsTheScript makes views show what the script would read from them, until done is called.
func (t *turn) lookAsTheScript() (done func()) {
	t.isLookedAt = true
	return func() { t.isLookedAt = false }
}
