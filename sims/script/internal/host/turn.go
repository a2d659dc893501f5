package host

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A turn is one run of a system, or the loading of the modules.
type turn struct {
	number  int
	running bool
	// system is nil while the modules load.
	system *system

	strays   []*strayWrite
	replaced map[placed]bool
	compared []comparison
	// unheard holds the promises that have failed with nobody listening.
	unheard []*goja.Promise
	timers  timers

	events, lines, letters int
}

// run takes a turn. If start returns a promise, the turn lasts until that settles.
func (h *host) run(ctx context.Context, s *system, start func() (goja.Value, error)) error {
	h.turn = turn{number: h.turn.number + 1, running: true, system: s}
	h.writes++
	if s == nil {
		s = &system{}
	}
	h.guard.begin(ctx, s.overruns)
	defer func() {
		if s.overruns++; !h.guard.end() {
			s.overruns = 0
		}
		h.turn.running = false
		h.compareResources()
		h.reportStrays()
	}()
	result, err := start()
	if err == nil {
		err = h.await(result)
	}
	if err == nil && len(h.turn.unheard) > 0 {
		err = h.thrown(h.turn.unheard[0].Result())
	}
	h.dropTimers()
	return h.explain(err)
}

// await needs no waiting: goja has run every reaction that can run, and nothing
// outside the script could settle a promise, but for a timer.
func (h *host) await(result goja.Value) error {
	object, ok := result.(*goja.Object)
	if !ok || object.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return nil
	}
	promise := object.Export().(*goja.Promise)
	for promise.State() == goja.PromiseStatePending {
		fire := h.turn.timers.next()
		if fire == nil {
			return errors.New("this awaits a promise that will never settle. Every later system waits for an async one, " +
				"so it cannot wait for another system or frame. Keep the state in a resource, and go on next frame")
		}
		if err := fire(); err != nil {
			return err
		}
	}
	if promise.State() == goja.PromiseStateRejected {
		return h.thrown(promise.Result())
	}
	return nil
}

func (h *host) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		h.turn.unheard = append(h.turn.unheard, promise)
	} else if at := slices.Index(h.turn.unheard, promise); at >= 0 {
		h.turn.unheard = slices.Delete(h.turn.unheard, at, at+1)
	}
}

// thrown returns the reason of a rejection as an exception, with its stack if it is an Error.
func (h *host) thrown(reason goja.Value) error { return h.vm.Try(func() { panic(reason) }) }

// explain puts what goja reports into our words, with the place in the sources.
func (h *host) explain(err error) error {
	var stack []goja.StackFrame
	switch cause := err.(type) { //nolint:errorlint // goja does not wrap these, and a script's Error may wrap anything
	case nil:
		return nil
	case *goja.InterruptedError:
		stack, err = cause.Stack(), cause.Unwrap()
	case *goja.StackOverflowError:
		stack, err = cause.Stack(), fmt.Errorf("calls nest more than %d deep. Does a function call itself without end?", mostCallDepth)
	case *goja.Exception:
		stack, err = cause.Stack(), errors.New(h.describeThrown(cause.Value()))
	}
	return &inspect.Failure{Err: err, Source: h.program.Locate(stack)}
}
