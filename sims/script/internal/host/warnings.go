package host

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// warnings tells the user of mistakes that do not stop a system, each of them once.
type warnings struct {
	*common

	warned map[warning]bool
}

func newWarnings(c *common) *warnings {
	w := &warnings{common: c, warned: map[warning]bool{}}
	c.js.onDropped, c.js.fieldWatcher = w.extraArgument, w.newFieldWatcher()
	return w
}

// A warning is a key that identifies a warning, so that it is given only once. Each kind
// fills in the fields that tell two of its kind apart.
type warning struct {
	code       string
	system     *system
	definition *definition
	about      string
	at         trace.Source
	frame      goja.StackFrame
}

// first reports whether a warning has not been given yet, and takes it as given.
func (w *warnings) first(key warning) bool {
	if w.warned[key] {
		return false
	}
	w.warned[key] = true
	return true
}

// once calls [warnings.first] with a key for the running system, so each system is warned once.
func (w *warnings) once(d *definition, about string) bool {
	return w.first(warning{system: w.turn.system, definition: d, about: about})
}

func (w *warnings) warn(at trace.Source, text string) { w.slip("", at, text) }

// slip gives a warning with the code by which `check` knows it.
func (w *warnings) slip(code string, at trace.Source, text string) {
	w.engine.Tell(trace.Note{Kind: trace.Warned, Code: code, Text: text, Source: at})
}

// ignoreField warns of a write to a field that a built-in lacks. If Estella's renderer has the
// field, as with fontSize, the warning has no code, so `check` does not list it.
func (w *warnings) ignoreField(l *layout, name string) {
	switch path := l.path + "." + name; {
	case !w.first(warning{about: path}):
	case slices.Contains(l.undrawn, name):
		w.warn(w.js.here(), path+" means nothing here, and is ignored: only Estella's renderer uses it")
	default:
		w.slip(trace.MissingField, w.js.here(), fmt.Sprintf("%s has no field %q, so this value is ignored.%s", l.path, name, l.advice(name)))
	}
}
