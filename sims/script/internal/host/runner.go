package host

import (
	"context"
	"errors"
	"slices"

	"github.com/dop251/goja"
)

// A runner runs the script one turn at a time, within the limits on time and memory.
type runner struct {
	*common
	tracer *tracer

	guard  guard
	memory memoryLimit
	// ctx is that of the latest system. It ends when the user quits.
	ctx context.Context
}

// runSystem takes the turn of a system, a condition, an observer or a hook.
func (r *runner) runSystem(ctx context.Context, s *system, start func() (goja.Value, error)) error {
	if r.tracer.watch != nil {
		defer r.tracer.beginTurn()()
	}
	if r.turn.running {
		return r.runNested(s, start)
	}
	r.ctx = ctx
	if err := r.memory.check(); err != nil {
		return err
	}
	return r.run(s, start)
}

// run takes a turn. If start returns a promise, the turn lasts until that settles.
func (r *runner) run(s *system, start func() (goja.Value, error)) error {
	who := actor{system: s}
	if s == nil {
		s = &system{title: "the top level of the script"}
	}
	if onTurn := r.guard.limits.OnTurn; onTurn != nil {
		end, err := onTurn(s.title)
		if err != nil {
			return err
		}
		defer end()
	}
	*r.turn = turn{number: r.turn.number + 1, writes: r.turn.writes + 1, running: true, actor: who}
	r.guard.begin(r.ctx, s.title, s.overruns, r.tracer.slack())
	defer func() {
		if overran := r.guard.end(); overran {
			s.overruns++
		} else {
			s.overruns = 0
		}
		r.turn.running = false
		r.warnings.compareResources()
		r.store.sharing.check()
		r.warnings.reportReadOnlyWrites()
	}()
	result, err := r.js.outer.call(start)
	if err == nil {
		err = r.await(result)
	}
	if err == nil && len(r.turn.unhandled) > 0 {
		err = r.js.thrown(r.turn.unhandled[0].Result())
	}
	r.dropTimeouts()
	return r.explain(err)
}

// runNested runs an observer or a hook that the running system has set off, by a change
// through the world. It is part of that system's turn, and counts towards its limits.
func (r *runner) runNested(s *system, start func() (goja.Value, error)) error {
	outer := r.turn.actor
	r.turn.actor = actor{system: s}
	r.turn.writes++
	defer func() {
		r.warnings.compareResources()
		r.warnings.reportReadOnlyWrites()
		r.turn.actor = outer
	}()
	_, err := start()
	return r.explain(err)
}

// explain is interpreter.explain, but also tells a debugger of the statement that has thrown.
func (r *runner) explain(err error) error {
	switch cause := err.(type) { //nolint:errorlint // goja does not wrap these
	case *goja.Exception:
		r.tracer.noteThrow(cause.Stack())
	case *goja.StackOverflowError:
		r.tracer.noteThrow(cause.Stack())
	}
	return r.js.explain(err)
}

// await returns once a promise has settled. It never blocks: goja has already run all
// the callbacks that can run, so only a setTimeout could still settle the promise.
func (r *runner) await(result goja.Value) error {
	promise, ok := implementationOf[*goja.Promise](result)
	if !ok {
		return nil
	}
	for promise.State() == goja.PromiseStatePending {
		fire := r.turn.timeouts.next()
		if fire == nil {
			return errors.New("this awaits a promise that will never settle. Every later system waits for an async one, " +
				"so it cannot wait for another system or frame. Keep the state in a resource, and go on next frame")
		}
		if _, err := r.js.outer.call(fire); err != nil {
			return err
		}
	}
	if promise.State() == goja.PromiseStateRejected {
		return r.js.thrown(promise.Result())
	}
	return nil
}

func (r *runner) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.turn.unhandled = append(r.turn.unhandled, promise)
	} else if at := slices.Index(r.turn.unhandled, promise); at >= 0 {
		r.turn.unhandled = slices.Delete(r.turn.unhandled, at, at+1)
	}
}

// A turn is one run of a system, or the loading of the modules.
type turn struct {
	number  int
	running bool
	// writes goes up whenever a built-in component may have changed, so that views know when to reload it.
	writes int
	// isLookedAt is set while a debugger reads locals.
	isLookedAt bool
	actor

	// unhandled holds the rejected promises that have no handler.
	unhandled []*goja.Promise
	timeouts  timeouts

	events, lines, characters int
}

// An actor is whose code runs within a turn: the system, or an observer that it has set off.
type actor struct {
	// system is nil while the modules load, and in a hook.
	system *system

	readOnlyWrites []*readOnlyWrite
	replaced       map[slot]bool
	compared       []comparison
	// readMissingField is set once it has read a field that a warning has named.
	readMissingField bool
}
